package dev.sash.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.SecuredListener;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A job on a broker that asks for SASL over TLS. */
@Tag("slow")
class SecretsIT {
    private static final Pattern REST = Pattern.compile("Rest endpoint listening at (127\\.0\\.0\\.1:\\d+)");

    @TempDir
    Path folder;

    @Test
    void thePasswordIsInNoArgumentLogRestReplyOrSnapshot() throws IOException {
        Broker broker = Broker.shared();
        SecuredListener secured = broker.secured();
        String events = broker.topic("events", 1);
        String totals = broker.topic("totals", 1);
        Path config = Files.writeString(
                folder.resolve("client.properties"),
                secured.clientConfig(secured.password()) + "bootstrap.servers=" + secured.servers());
        String options = "--pipeline rolling --emit arrival --window 1min --events kafka:" + events + " --output kafka:"
                + totals + " --kafka.config " + config + " --verbose -D rest.bind-port=0";
        List<String> seen = new ArrayList<>();

        // The second run restores, which uses Kafka clients of its own.
        for (int run = 1; run <= 2; run++) {
            int rows = run;
            broker.send(events, "{\"key\":\"a\",\"amount\":1,\"time\":160000000" + run + "}");
            try (SashProcess sash =
                    new SashProcess(folder, options, "-Dorg.slf4j.simpleLogger.defaultLogLevel=debug")) {
                sash.await(() -> sash.log().contains("Completed checkpoint"));
                assertThat(broker.awaitValues(totals, rows)).hasSize(rows);
                seen.add(sash.commandLine());
                seen.addAll(restReplies(sash));
                assertThat(sash.stop()).as(sash::log).isZero();
                assertThat(sash.log().contains("sasl.jaas.config = [hidden]")).isTrue();
                seen.add(sash.log());
            }
        }
        try (Stream<Path> files = Files.walk(SashProcess.stateIn(folder))) {
            List<Path> stored = files.filter(Files::isRegularFile).toList();
            assertThat(stored).anyMatch(file -> file.endsWith("_metadata"));
            for (Path file : stored) {
                seen.add(Files.readString(file, ISO_8859_1));
            }
        }

        assertThat(seen.stream().flatMap(String::lines)).noneMatch(line -> line.contains(secured.password()));
    }

    private static List<String> restReplies(SashProcess sash) throws IOException {
        Matcher address = REST.matcher(sash.log());
        assertThat(address.find()).isTrue();
        String root = "http://" + address.group(1);
        ObjectMapper json = new ObjectMapper();
        String job =
                "/jobs/" + json.readTree(get(root + "/jobs")).at("/jobs/0/id").asText();
        List<String> paths = new ArrayList<>(List.of("/jobmanager/config", "/jobmanager/environment", "/taskmanagers"));
        Stream.of(
                        "",
                        "/config",
                        "/plan",
                        "/exceptions",
                        "/accumulators",
                        "/jobmanager/config",
                        "/checkpoints",
                        "/checkpoints/config")
                .forEach(page -> paths.add(job + page));
        for (JsonNode vertex : json.readTree(get(root + job)).get("vertices")) {
            paths.add(job + "/vertices/" + vertex.get("id").asText());
            paths.add(job + "/vertices/" + vertex.get("id").asText() + "/metrics");
        }
        List<String> replies = new ArrayList<>();
        for (String path : paths) {
            replies.add(get(root + path));
        }
        return replies;
    }

    private static String get(String address) throws IOException {
        try (InputStream reply = URI.create(address).toURL().openStream()) {
            return new String(reply.readAllBytes(), ISO_8859_1);
        }
    }
}
