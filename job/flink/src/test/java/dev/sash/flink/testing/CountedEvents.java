package dev.sash.flink.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.sash.io.connector.kafka.KafkaClients;
import dev.sash.io.testing.Broker;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A topic of events whose rolling rows each have another key or count, so that a lost or repeated row shows. */
public final class CountedEvents {
    private static final int KEYS = 10;
    private static final int PARTITIONS = 2;

    private final Broker broker = Broker.shared();
    private final String topic = broker.topic("events", PARTITIONS);
    private int sent;

    /** The options of a job that reads them, less its output. */
    public String options() {
        return "--pipeline rolling --window 1h --max-delay 0s --kafka.servers " + broker.servers() + " --events kafka:"
                + topic;
    }

    /** Sends ten more events of each key. */
    public void send() {
        List<Integer> numbers = IntStream.range(sent, sent + 10 * KEYS).boxed().toList();
        for (int partition = 0; partition < PARTITIONS; partition++) {
            int own = partition;
            broker.send(
                    topic,
                    partition,
                    numbers.stream()
                            .filter(number -> number % PARTITIONS == own)
                            .map(CountedEvents::event)
                            .toList());
        }
        sent += numbers.size();
    }

    public void recreateTopic() {
        KafkaClients.answer(broker.admin().deleteTopics(List.of(topic)).all());
        await().ignoreExceptions().untilAsserted(() -> broker.create(topic, PARTITIONS, Map.of()));
    }

    /** So many rows are written with no later event. */
    public int settledRows() {
        return sent - KEYS;
    }

    public void assertEachOnce(List<String> rows) {
        assertThat(rows.stream().map(row -> row.replaceAll(".*\"key\":\"(\\w+)\".*\"count\":(\\d+).*", "$1:$2")))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, sent)
                        .mapToObj(number -> "k" + number % KEYS + ":" + (number / KEYS + 1))
                        .toList());
    }

    private static String event(int number) {
        return "{\"key\":\"k" + number % KEYS + "\",\"amount\":1,\"time\":" + (1_600_000_000 + number) + "}";
    }
}
