package dev.sash.io.testing;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * A broker's listener for SASL/PLAIN over TLS, with a certificate and a password made for this run.
 *
 * @param password the password of the one user, and of the key store
 */
public record SecuredListener(String servers, Path keyStore, String password) {
    private static final String LOGIN = "org.apache.kafka.common.security.plain.PlainLoginModule required ";

    static SecuredListener create(String address, Path home, Map<String, String> brokerSettings) {
        SecuredListener listener = new SecuredListener(address, home.resolve("broker.p12"), "pw" + UUID.randomUUID());
        listener.makeCertificate();
        brokerSettings.merge("listeners", ",SASL_SSL://" + address, String::concat);
        brokerSettings.put("sasl.enabled.mechanisms", "PLAIN");
        brokerSettings.put(
                "listener.name.sasl_ssl.plain.sasl.jaas.config", LOGIN + "user_sash=\"" + listener.password + "\";");
        brokerSettings.put("ssl.keystore.type", "PKCS12");
        brokerSettings.put("ssl.keystore.location", listener.keyStore.toString());
        brokerSettings.put("ssl.keystore.password", listener.password);
        return listener;
    }

    /** The text of a file for {@code --kafka.config} that logs in with the given password. */
    public String clientConfig(String loginPassword) {
        return """
                security.protocol=SASL_SSL
                sasl.mechanism=PLAIN
                sasl.jaas.config=%susername="sash" password="%s";
                ssl.truststore.type=PKCS12
                ssl.truststore.location=%s
                ssl.truststore.password=%s
                """.formatted(LOGIN, loginPassword, keyStore, password);
    }

    private void makeCertificate() {
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        List<String> command = List.of(
                keytool,
                "-genkeypair",
                "-keyalg",
                "EC",
                "-dname",
                "CN=localhost",
                "-ext",
                "san=ip:127.0.0.1",
                "-keystore",
                keyStore.toString(),
                "-storepass",
                password);
        Path log = keyStore.resolveSibling("keytool.log");
        try {
            Process process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException("keytool failed: " + Files.readString(log));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
