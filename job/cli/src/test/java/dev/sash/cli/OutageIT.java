package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The broker is away for longer than any timeout of the job's clients. */
@Tag("slow")
class OutageIT {
    private static final int EVENTS = 2_000;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"", "--state-dir state"})
    void theRunWaitsAndWritesEveryRowOnce(String state) throws IOException {
        Broker broker = Broker.shared();
        String events = broker.topic("events", 1);
        String rules = broker.topic("rules", 1);
        String totals = broker.topic("totals", 2);
        Files.writeString(folder.resolve("client.properties"), """
                request.timeout.ms=2000
                delivery.timeout.ms=2500
                max.block.ms=2500
                default.api.timeout.ms=2500
                """);
        broker.send(rules, "{\"key\":\"a\",\"window\":\"1h\"}");
        broker.send(events, 0, events(0));

        try (Started sash = Installed.start(
                folder,
                ("exec sash run --pipeline rolling --emit arrival --events kafka:%s --rules kafka:%s"
                                + " --output kafka:%s --kafka.servers %s --kafka.config client.properties %s")
                        .formatted(events, rules, totals, broker.servers(), state))) {
            broker.awaitValues(totals, EVENTS);
            broker.send(events, 0, events(EVENTS));

            broker.outage(() -> await().during(Duration.ofSeconds(5)).until(sash.process()::isAlive));

            broker.send(events, 0, events(2 * EVENTS));
            await().atMost(Duration.ofMinutes(1))
                    .until(() ->
                            !sash.process().isAlive() || broker.values(totals).size() >= 3 * EVENTS);
            Ended run = sash.stop();
            assertThat(run.status()).as(run.err()).isZero();
        }
        assertThat(broker.values(totals))
                .map(row -> row.replaceAll(".*\"count\":(\\d+).*", "$1"))
                .isEqualTo(IntStream.rangeClosed(1, 3 * EVENTS)
                        .mapToObj(Integer::toString)
                        .toList());
    }

    private static List<String> events(int from) {
        return IntStream.range(from, from + EVENTS)
                .mapToObj(i -> "{\"key\":\"a\",\"amount\":1,\"time\":" + (1_600_000_000_000L + i) + "}")
                .toList();
    }
}
