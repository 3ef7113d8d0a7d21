package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.cli.Installed.Ended;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.SecuredListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import org.apache.kafka.common.security.plain.PlainLoginModule;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ExtraJarIT {
    /** Stands for a login that the archive lacks. */
    public static final class SiteLogin extends PlainLoginModule {}

    @TempDir
    Path folder;

    @Test
    void aLoginModuleComesFromSashClasspath() throws IOException {
        Broker broker = Broker.shared();
        SecuredListener secured = broker.secured();
        String events = broker.topic("events", 1);
        String totals = broker.topic("totals", 1);
        broker.send(events, "{\"key\":\"a\",\"amount\":1,\"time\":\"2024-03-04\"}");
        String login = SiteLogin.class.getName();
        Files.writeString(
                folder.resolve("client.properties"),
                secured.clientConfig(secured.password()).replace(PlainLoginModule.class.getName(), login));
        Path jar = Files.createDirectory(folder.resolve("my jars")).resolve("login.jar");
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(
                        System.out,
                        System.err,
                        "cf",
                        jar.toString(),
                        "-C",
                        "target/test-classes",
                        login.replace('.', '/') + ".class");
        String command = "sash run --pipeline rolling --window 1min --events kafka:%s --output kafka:%s"
                        .formatted(events, totals)
                + " --kafka.stop latest --kafka.config client.properties --kafka.servers " + secured.servers();

        Ended without = Installed.run(folder, command);
        Ended with = Installed.run(folder, "SASH_CLASSPATH='my jars/*' " + command);

        assertThat(without.err()).contains(login);
        assertThat(without.status()).isEqualTo(2);
        assertThat(with.status()).as(with.err()).isZero();
        assertThat(with.err()).hasLineCount(1);
        assertThat(broker.awaitValues(totals, 1)).hasSize(1);
    }
}
