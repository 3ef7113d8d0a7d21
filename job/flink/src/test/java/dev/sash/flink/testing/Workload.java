package dev.sash.flink.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.sash.core.model.Model;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.row.Row;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.format.Encoder;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;

/**
 * The model's records as a whole job reads them, and the model's rows as it writes them.
 *
 * @param query the options that say what to compute
 */
public record Workload(String query, List<Keyed> records) {
    public static final int PARTITIONS = 3;

    /** The job that asks this question of files. */
    public static JobSpec specOf(String query) {
        return Options.parse(options(query, input -> input.label() + ".jsonl").split(" "));
    }

    public static List<Input> inputsOf(String query) {
        return query.contains("-join") ? List.of(Input.LEFT, Input.RIGHT) : List.of(Input.EVENTS, Input.RULES);
    }

    /** Writes a file for each input, and returns the options of a job that reads them. */
    public String inFiles(Path folder) throws IOException {
        Function<Input, Path> file = input -> folder.resolve(input.label() + ".jsonl");
        for (Input input : inputsOf(query)) {
            Files.write(file.apply(input), lines(input));
        }
        return options(query, input -> file.apply(input).toString());
    }

    /** Creates the topics {@code STEM.INPUT}, sends all rules, and returns the options of a job that reads them. */
    public String inTopics(Broker broker, String stem) {
        String options = inEmptyTopics(broker, stem);
        broker.send(stem + "." + Input.RULES.label(), 0, lines(Input.RULES));
        return options;
    }

    public String inEmptyTopics(Broker broker, String stem) {
        for (Input input : inputsOf(query)) {
            broker.create(stem + "." + input.label(), input == Input.RULES ? 1 : PARTITIONS, Map.of());
        }
        return options(query, input -> "kafka:" + stem + "." + input.label()) + " --kafka.servers " + broker.servers();
    }

    /** Sends a range of the records, other than rules, each to a partition that depends on its place alone. */
    public void send(Broker broker, String stem, int from, int to) {
        send(broker, stem, from, to, PARTITIONS);
    }

    public void send(Broker broker, String stem, int from, int to, int partitions) {
        List<ProducerRecord<byte[], byte[]>> messages = new ArrayList<>();
        for (int i = from; i < to; i++) {
            Keyed record = records.get(i);
            if (!(record instanceof Rule)) {
                String topic = stem + "." + record.input().label();
                messages.add(new ProducerRecord<>(
                        topic, i % partitions, null, line(record).getBytes(UTF_8)));
            }
        }
        broker.send(messages);
    }

    /** The right rows, sorted. Keys are independent, which keeps brute force quick. */
    public List<String> expected() {
        JobSpec spec = specOf(query);
        Encoder<Row> encoder = spec.io().rowEncoder();
        Map<String, List<Keyed>> byKey = records.stream().collect(groupingBy(Keyed::key));
        List<Keyed> forEveryKey = byKey.getOrDefault(Rule.EVERY_KEY, List.of());
        return byKey.values().stream()
                .map(own -> Stream.concat(forEveryKey.stream(), own.stream()).toList())
                .flatMap(ofKey -> Model.rows(spec.query(), ofKey).stream())
                .map(row -> new String(encoder.toBytes(row), UTF_8))
                .sorted()
                .toList();
    }

    private static String options(String query, Function<Input, String> location) {
        StringBuilder options = new StringBuilder(query);
        for (Input input : inputsOf(query)) {
            String option = " --" + input.label();
            options.append(option + " " + location.apply(input) + option + ".time-format epoch-ms");
            if (input == Input.LEFT || input == Input.RIGHT) {
                options.append(option + ".keep n");
            }
        }
        return options.toString();
    }

    private List<String> lines(Input input) {
        return records.stream()
                .filter(record -> record.input() == input)
                .map(Workload::line)
                .toList();
    }

    private static String line(Keyed record) {
        String time = record.time() == Rule.UNTIMED ? "" : "\"time\":" + record.time() + ",";
        String start = "{\"key\":\"" + record.key() + "\"," + time;
        if (record instanceof Event event) {
            String id = event.id() == null ? "" : "\"id\":\"" + event.id() + "\",";
            String kept =
                    event.kept() == null ? "}" : "," + event.kept().toString().substring(1);
            return start + id + "\"amount\":" + event.amount() + kept;
        }
        if (record instanceof Rule rule) {
            String name = rule.name().isEmpty() ? "" : "\"name\":\"" + rule.name() + "\",";
            String when = rule.when().stream()
                    .map(term -> term.aggregator().label() + term.comparison().symbol() + term.limit())
                    .collect(joining(" and "));
            return start + name + (when.isEmpty() ? "" : "\"when\":\"" + when + "\",") + "\"window\":"
                    + (rule.window() == Rule.ENDED ? "null" : "\"" + rule.window() + "ms\"") + "}";
        }
        return start + ((JoinRecord) record).json().toString().substring(1);
    }
}
