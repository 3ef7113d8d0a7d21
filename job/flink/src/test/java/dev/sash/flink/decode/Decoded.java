package dev.sash.flink.decode;

import dev.sash.core.record.Event;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.Skipped;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Times;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.file.FileItems;
import dev.sash.io.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A job with one input under test, and items in a few words. */
record Decoded(JobSpec job, InputSpec spec) {
    static final long NOW = 1_700_000_000_000L;

    /** As {@link #exactly}, but unless the options give a time format, a short number is milliseconds. */
    static Decoded input(String input, Object location, String... options) {
        List<String> all = new ArrayList<>(List.of(options));
        if (!all.contains("--" + input + ".time-format")) {
            all.addAll(List.of("--" + input + ".time-format", "auto-ms"));
        }
        return exactly(input, location, all.toArray(String[]::new));
    }

    /** The input is events, rules or left. */
    static Decoded exactly(String input, Object location, String... options) {
        String others = switch (input) {
            case "events" -> "--pipeline rolling --window 1min";
            case "rules" -> "--pipeline rolling --events unread.csv";
            default -> "--pipeline window-join --window 1min --right unread.csv";
        };
        List<String> args = new ArrayList<>(List.of(others.split(" ")));
        args.addAll(List.of("--" + input, location.toString()));
        if (location.toString().startsWith("kafka:")) {
            args.addAll(List.of("--kafka.servers", "localhost:9092"));
        }
        args.addAll(List.of(options));
        JobSpec job = Options.parse(args.toArray(String[]::new));
        InputSpec spec = job.inputs().stream()
                .filter(each -> each.input().label().equals(input))
                .findFirst()
                .orElseThrow();
        return new Decoded(job, spec);
    }

    Schema schema() {
        return job.io().schemaOf(spec);
    }

    List<Item> items() {
        try (FileItems items = new FileItems(schema(), () -> NOW)) {
            return Stream.generate(items::next).takeWhile(Objects::nonNull).toList();
        }
    }

    List<String> described() {
        return items().stream().map(Decoded::describe).toList();
    }

    static String describe(Item item) {
        return switch (item) {
            case Event event -> words(event.key(), event.amount(), event.time(), event.kept(), event.id());
            case JoinRecord record -> "[" + record.key() + "] " + words(record.time(), record.json());
            case Rule rule -> {
                String name = rule.name().isEmpty() ? null : "name=" + rule.name();
                String window = rule.window() == Rule.ENDED ? "ended" : Durations.format(rule.window());
                yield words(rule.key(), name, window, timeOrNull(rule.time()));
            }
            case Skipped skipped -> words("skipped", timeOrNull(skipped.time()));
            case Reject reject ->
                reject.reason().label() + " at " + reject.position().replaceFirst(".* ", "");
            case null, default -> "nothing";
        };
    }

    private static Long timeOrNull(long time) {
        return time == Times.START ? null : time;
    }

    private static String words(Object... parts) {
        return Stream.of(parts).filter(Objects::nonNull).map(Object::toString).collect(Collectors.joining(" "));
    }
}
