package dev.sash.flink.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.options.Options;
import dev.sash.io.connector.kafka.KafkaCheck;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.SecuredListener;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(60)
class KafkaCheckTest {
    private final Broker broker = Broker.shared();
    private final String topic = broker.topic("events", 1);
    private final String output = broker.topic("totals", 1);

    @TempDir
    Path folder;

    @Test
    void namesEveryMissingTopicAndCreatesNone() {
        assertThat(refusal(broker.servers(), "", "--events kafka:no-events --output kafka:no-totals"))
                .hasMessage("--events: Kafka has no topic no-events.\n--output: Kafka has no topic no-totals.");
        assertThat(refusal(broker.servers(), "", both() + " --rejects kafka:no-rejects"))
                .hasMessage("--rejects: Kafka has no topic no-rejects.");
        assertThat(KafkaClients.answer(broker.admin().listTopics().names())).noneMatch(name -> name.startsWith("no-"));
    }

    @Test
    void createsTheRejectsTopicThatGoesWithTheOutput() throws IOException {
        check(broker.servers(), "", both());
        assertThat(KafkaClients.answer(broker.admin().listTopics().names())).contains(output + ".rejects");
    }

    @Test
    void namesABrokerThatDoesNotAnswer() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            String address = "127.0.0.1:" + silent.getLocalPort();
            assertThat(refusal(address, "default.api.timeout.ms=300\nrequest.timeout.ms=300", both()))
                    .hasMessageStartingWith("Kafka at " + address + " does not answer.");
        }
    }

    @Test
    @Timeout(7) // The wait for a silent broker is 8 s.
    void namesAClosedPortBeforeAnyTimeout() throws IOException {
        String closed = closedPort();
        assertThat(refusal(closed, "", both()))
                .hasMessageStartingWith("Kafka at " + closed + " refused the connection");
        assertThat(refusal(closed, "default.api.timeout.ms=300\nrequest.timeout.ms=300", both()))
                .hasMessageStartingWith("Kafka at " + closed + " refused the connection");
    }

    @Test
    void oneBrokerThatListensIsEnough() throws IOException {
        assertThat(refusal(closedPort() + "," + broker.servers(), "", both())).isNull();
    }

    private static String closedPort() throws IOException {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return "127.0.0.1:" + server.getLocalPort();
        }
    }

    @Test
    void namesABadProperty() {
        assertThat(refusal(broker.servers(), "security.protocol=TLS", both()))
                .hasMessageContaining("security.protocol");
        assertThat(refusal(broker.servers(), "transaction.timeout.ms=1h", both()))
                .hasMessage("--kafka.config: transaction.timeout.ms must be a whole number, not '1h'.");
    }

    @Test
    void namesAWrongPasswordWithoutShowingIt() {
        SecuredListener secured = broker.secured();
        UsageException refusal = refusal(secured.servers(), secured.clientConfig("hunter2"), both());
        assertThat(refusal).hasMessageContainingAll("Cannot log in", "Invalid username or password");
        assertThat(ExceptionUtils.stringifyException(refusal)).doesNotContain("hunter2", secured.password());
    }

    @Test
    void doesNotQuoteAPasswordThatBreaksTheLoginLine() {
        SecuredListener secured = broker.secured();
        UsageException refusal = refusal(secured.servers(), secured.clientConfig("hun\"ter2"), both());
        assertThat(refusal).hasMessageContaining("sasl.jaas.config is missing or malformed");
        assertThat(ExceptionUtils.stringifyException(refusal)).doesNotContain("ter2");
    }

    @Test
    void namesThePropertyThatAllowsATokenEndpoint() {
        String oauth = """
                security.protocol=SASL_PLAINTEXT
                sasl.mechanism=OAUTHBEARER
                sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required clientId="a" clientSecret="b";
                sasl.login.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler
                sasl.oauthbearer.token.endpoint.url=%s
                """.formatted(folder.resolve("token").toUri());
        assertThat(refusal(broker.servers(), oauth, both()))
                .hasMessageContaining("org.apache.kafka.sasl.oauthbearer.allowed.urls");
    }

    @Test
    void refusesATransactionTimeoutOverTheBrokersLimit() {
        assertThat(refusal(broker.servers(), "transaction.timeout.ms=3600000", both()))
                .hasMessageContainingAll("at most 900000 ms", "transaction.timeout.ms");
    }

    @Test
    @Tag("slow")
    void refusesExactlyOnceWhereTooFewBrokersHoldTheTransactionLog() throws IOException {
        try (Broker lone = new Broker(Map.of("transaction.state.log.replication.factor", "3"))) {
            lone.create(topic, 1, Map.of());
            lone.create(output, 1, Map.of());
            assertThat(refusal(lone.servers(), "", both()))
                    .hasMessageContaining("transaction.state.log.replication.factor is 3");
            check(lone.servers(), "", both() + " --delivery at-least-once");
        }
    }

    private String both() {
        return "--events kafka:" + topic + " --output kafka:" + output;
    }

    private UsageException refusal(String servers, String config, String options) {
        return catchThrowableOfType(UsageException.class, () -> check(servers, config, options));
    }

    private void check(String servers, String config, String options) throws IOException {
        Path file = Files.writeString(folder.resolve("client.properties"), config);
        KafkaCheck.check(
                Options.parse("--pipeline rolling --window 1min --kafka.servers %s --kafka.config %s %s"
                                .formatted(servers, file, options)
                                .split(" "))
                        .io(),
                Duration.ZERO);
    }
}
