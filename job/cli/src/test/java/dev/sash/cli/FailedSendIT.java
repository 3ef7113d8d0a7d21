package dev.sash.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.cli.Installed.Ended;
import dev.sash.cli.Installed.Started;
import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.kafka.clients.admin.TransactionState;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs whose open transaction Kafka aborts. */
@Tag("slow")
class FailedSendIT {
    private static final String EVENT = "{\"key\":\"a\",\"amount\":1,\"time\":\"2024-03-04\"}";

    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String totals = broker.topic("totals", 1);
    private final String command =
            "exec sash run --pipeline rolling --emit arrival --window 1min --events kafka:%s --output kafka:%s --kafka.servers %s"
                    .formatted(events, totals, broker.servers());

    @TempDir
    Path folder;

    @Test
    void theSameCommandStartedTwiceEndsTheFirstAndNamesTheFencing() {
        String rarelyCommitting = command + " -D execution.checkpointing.interval=5min";
        broker.send(events, EVENT);
        try (Started first = Installed.start(folder, rarelyCommitting)) {
            awaitSent(1);
            try (Started second = Installed.start(folder, rarelyCommitting)) {
                awaitSent(2);
                broker.send(events, EVENT);

                assertAborted(first.end(), "fenced by another with the same --name");
                assertThat(second.stop().status()).isZero();
            }
        }
    }

    @Test
    void aRunThatWasSuspendedNamesTheTimeout() throws IOException {
        Files.writeString(folder.resolve("client.properties"), "transaction.timeout.ms=2000");
        String neverCommitting = command + " --kafka.config client.properties -D execution.checkpointing.min-pause=1d"
                + " -D execution.checkpointing.interval=100ms";
        broker.send(events, EVENT);
        try (Started sash = Installed.start(folder, neverCommitting)) {
            awaitSent(1);
            signal(sash, "STOP");
            await().until(() -> KafkaClients.answer(
                            broker.admin().listTransactions().all())
                    .stream()
                    .anyMatch(id -> id.transactionalId().contains(":" + totals + ":")
                            && id.state() == TransactionState.COMPLETE_ABORT));
            broker.send(events, EVENT);
            signal(sash, "CONT");

            assertAborted(sash.end(), "longer than transaction.timeout.ms (2000 ms)");
        }
    }

    private void assertAborted(Ended run, String why) {
        assertThat(run.err()).contains("sash: Kafka aborted the transaction for the rows in kafka:" + totals, why);
        assertThat(run.status()).isOne();
    }

    private void signal(Started sash, String name) {
        assertThat(Installed.run(folder, "kill -" + name + " " + sash.process().pid())
                        .status())
                .isZero();
    }

    private void awaitSent(int count) {
        await().atMost(Duration.ofMinutes(1))
                .until(() ->
                        broker.records(totals, IsolationLevel.READ_UNCOMMITTED).size() >= count);
    }
}
