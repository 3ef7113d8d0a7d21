package dev.sash.flink.restore;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.testing.Jobs;
import dev.sash.flink.testing.Jobs.Running;
import dev.sash.io.testing.Broker;
import java.time.Duration;
import java.util.List;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.util.ExceptionUtils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** An order waits for its payment, on a topic that stays silent for longer than {@code --state-ttl}. */
@Timeout(90)
class StateTtlTest {
    private final Broker broker = Broker.shared();
    private final String orders = broker.topic("orders", 1);
    private final String payments = broker.topic("payments", 1);

    @Test
    @Tag("slow")
    void theShortestTtlTakesNothingThatIsStillNeeded() throws InterruptedException {
        assertThatThrownBy(() -> start(Jobs.parallel(1), "5s", "--state-ttl 4999ms"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("--state-ttl");
        broker.send(orders, record("order", 0));
        String checkpoint;
        try (Running job = start(Jobs.parallel(1), "5s", "--state-ttl 5s")) {
            job.awaitThat(() -> job.metrics().total("recordsIn") == 1);
            job.checkpoint();
            // Flink's own limit is twice the option's.
            Thread.sleep(11_000);
            checkpoint = job.checkpoint();
        }
        broker.send(payments, record("payment", 500));
        assertThat(rowsAfter(checkpoint, "5s", "--state-ttl 5s"))
                .singleElement()
                .asString()
                .contains("order", "payment");
    }

    @Test
    void aSnapshotOlderThanTheTtlIsRefusedUntilTheTtlIsRaisedOrRemoved() throws InterruptedException {
        broker.send(orders, record("order", 0));
        String savepoint;
        try (Running job = start(Jobs.parallel(1), "1s", "--state-ttl 2s")) {
            job.awaitThat(() -> job.metrics().total("recordsIn") == 1);
            savepoint = job.stop();
        }
        Thread.sleep(2_100);
        broker.send(payments, record("payment", 500));

        try (Running job = start(Jobs.restoring(savepoint, 2), "1s", "--state-ttl 2s")) {
            assertThat(ExceptionUtils.findThrowable(job.awaitFailure(), UsageException.class))
                    .hasValueSatisfying(refusal -> assertThat(refusal).hasMessageContaining("--state-ttl 2s"));
        }
        for (String remedy : List.of("--state-ttl 1h", "")) {
            assertThat(rowsAfter(savepoint, "1s", remedy))
                    .singleElement()
                    .asString()
                    .contains("order", "payment");
        }
    }

    private List<String> rowsAfter(String snapshot, String upper, String more) {
        try (Running job = start(Jobs.restoring(snapshot, 2), upper, "--kafka.stop latest " + more)) {
            job.awaitEnd();
            return job.rows();
        }
    }

    private Running start(Configuration settings, String upper, String more) {
        return Jobs.start(
                settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofHours(1)),
                ("--pipeline interval-join --join-mode full --lower 0s --upper %s --max-delay 0s --grace 0s"
                                + " --idle-after 1s --left kafka:%s --right kafka:%s --kafka.servers %s %s")
                        .formatted(upper, orders, payments, broker.servers(), more)
                        .split(" "));
    }

    private static String record(String value, int millis) {
        return "{\"key\":\"a\",\"value\":\"" + value + "\",\"time\":" + (1_600_000_000_000L + millis) + "}";
    }
}
