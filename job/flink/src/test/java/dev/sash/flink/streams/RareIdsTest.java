package dev.sash.flink.streams;

import static dev.sash.flink.streams.Streams.awaitRead;
import static dev.sash.flink.streams.Streams.event;
import static dev.sash.flink.streams.Streams.onKafka;
import static dev.sash.flink.testing.Jobs.parallel;
import static dev.sash.flink.testing.Jobs.restoring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.testing.Broker;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RareIdsTest {
    private final Broker broker = Broker.shared();
    private final String events = broker.topic("events", 1);
    private final String options = "--pipeline rolling --window 1d --emit arrival --events kafka:" + events;

    /** One in 2,000 has an id, and it is always the same. */
    private static List<String> events(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(i -> i % 2000 == 0 ? event("k", 1, i).replace("}", ",\"ref\":\"r\"}") : event("k", 1, i))
                .toList();
    }

    @Test
    void aNewJobWhoseIdIsMistypedFails() {
        broker.send(events, 0, events(0, 1000));
        try (Jobs.Running job = onKafka(parallel(1), options + " --events.id rfe")) {
            assertThat(Streams.refusal(job)).contains("None of the first 1000 events", "'rfe' (--events.id)");
        }
    }

    @Test
    void aJobWithRareIdsResumes() {
        broker.send(events, 0, events(0, 10));
        String savepoint;
        try (Jobs.Running job = onKafka(parallel(1), options + " --events.id ref")) {
            awaitRead(job, 10);
            savepoint = job.stop();
        }
        broker.send(events, 0, events(10, 2010));
        try (Jobs.Running job = onKafka(restoring(savepoint, 1), options + " --events.id ref --kafka.stop latest")) {
            job.awaitEnd();
            assertThat(job.rows()).hasSize(1999).last().asString().contains("\"sum\":2009");
            assertThat(job.metrics().total("eventsWithId")).isOne();
        }
    }
}
