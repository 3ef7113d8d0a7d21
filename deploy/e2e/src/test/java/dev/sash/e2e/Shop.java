package dev.sash.e2e;

import static dev.sash.e2e.TestNamespace.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.model.Model;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.row.Row;
import dev.sash.core.value.Amount;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import dev.sash.io.format.Encoder;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded rules, payments and orders, and the rows that the model expects of what has been sent. */
final class Shop {
    private static final int KEYS = 30;
    private static final long START = Instant.parse("2025-03-01T12:00:00Z").toEpochMilli();
    static final String CLOSING_KEY = "closing";

    /** Each key's window grows after a while. The longest outlasts a test, so that any loss of state shows. */
    private static final List<Rule> RULES = IntStream.range(0, KEYS)
            .boxed()
            .flatMap(i -> List.of(
                    new Rule("k" + i, START, 5_000L + 1_000L * i), new Rule("k" + i, START + 30_000, 20_000L * (i + 1)))
                    .stream())
            .toList();

    private final KafkaPod kafka;
    private final Random random = new Random(1);
    private final List<Keyed> sent = new ArrayList<>(RULES);
    private long time = START;
    private int payments;

    Shop(KafkaPod kafka) {
        this.kafka = kafka;
        kafka.send("rules", rules());
    }

    /** The rules as JSON lines. */
    static List<String> rules() {
        return RULES.stream()
                .map(rule -> "{\"key\":\"%s\",\"window\":\"%dms\",\"time\":%d}"
                        .formatted(rule.key(), rule.window(), rule.time()))
                .toList();
    }

    /** Sends payments that are 50 ms apart. */
    synchronized void pay(int count) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            time += 50;
            String key = "k" + random.nextInt(KEYS);
            BigDecimal amount = BigDecimal.valueOf(random.nextInt(10_000) * 10L + 5, 2);
            values.add(json(key, amount, time));
            sent.add(new Event(key, time, Amount.of(amount)));
            sent.add(new JoinRecord(Input.RIGHT, key, time, Utf8.of(values.get(i)), null));
        }
        kafka.send("payments", values);
        payments += count;
    }

    /** Sends orders that are 1 s apart. Half of them have keys that never pay. */
    synchronized void order(int count) {
        List<String> values = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            String key = "k" + random.nextInt(2 * KEYS);
            long placed = START + 1_000L * i;
            values.add(json(key, BigDecimal.valueOf(i), placed));
            sent.add(new JoinRecord(Input.LEFT, key, placed, Utf8.of(values.get(i)), null));
        }
        kafka.send("orders", values);
    }

    synchronized int payments() {
        return payments;
    }

    /** Moves every partition's clock past all windows. */
    synchronized void closeForTheDay() {
        for (String topic : List.of("payments", "orders")) {
            String late = json(CLOSING_KEY, BigDecimal.ONE, time + 3_600_000);
            kafka.send(topic, Collections.nCopies(kafka.partitions(topic), late));
        }
    }

    /** Waits for the job's output, which must be the model's rows, each once, with no rejects. */
    synchronized List<String> assertRowsOf(JobSpec job) {
        Encoder<Row> encoder = job.io().rowEncoder();
        List<String> expected = Model.rows(job.query(), sent).stream()
                .map(row -> new String(encoder.toBytes(row), UTF_8))
                .sorted()
                .toList();
        List<String> rows = await(expected.size() + " rows in " + job.output())
                .until(() -> committed(job.output()), found -> found.size() >= expected.size());

        assertThat(committed(job.rejects())).isEmpty();
        assertThat(rows).hasSizeGreaterThan(100).containsExactlyElementsOf(expected);
        return rows;
    }

    private List<String> committed(OutputConnector location) {
        return kafka.committed(((KafkaConnector) location).topic()).stream()
                .filter(row -> !row.contains(CLOSING_KEY))
                .sorted()
                .toList();
    }

    private static String json(String key, BigDecimal amount, long time) {
        return "{\"key\":\"%s\",\"amount\":%s,\"time\":%d}".formatted(key, amount, time);
    }
}
