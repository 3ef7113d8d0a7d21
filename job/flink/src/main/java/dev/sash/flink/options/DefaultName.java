package dev.sash.flink.options;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.sash.core.expr.Conditions;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.OutputConnector;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * The default {@code --name}. Jobs of one name share transactional ids and fence each other, so jobs that read, compute
 * or write anything different get different names, and options that only tune a job keep its name.
 *
 * <p>A running job's consumer group and transactional ids derive from it, so the text that is digested never changes.
 * An option that is newer than 0.1.0 enters that text only where it is not at its default.
 */
final class DefaultName {
    private static final int DIGEST_LENGTH = 8;
    private static final Pattern ALWAYS_DIGESTED = Pattern.compile("--(pipeline|approach|emit|time|window|slide|offset"
            + "|aggregates|join-mode|lower|upper|(events|rules|left|right)(\\.(key|time|amount|id|ttl|refresh))?)");

    private DefaultName() {}

    static String of(QuerySpec query, List<InputSpec> inputs, OutputConnector output, Map<String, String> fixed) {
        List<String> parts = new ArrayList<>(List.of(output.toString(), text(fixed)));
        for (InputSpec input : inputs) {
            parts.add(input.connector().toString());
            parts.addAll(input.fields().keep());
            parts.add(Conditions.format(input.fields().where()));
        }
        if (query instanceof WindowSpec windows) {
            parts.add(Long.toString(windows.window()));
            parts.add(windows.aggregates().stream()
                    .map(aggregate -> aggregate.label().toUpperCase(Locale.ROOT))
                    .collect(joining(", ", "[", "]")));
        }
        UUID digest = UUID.nameUUIDFromBytes(("[" + String.join(", ", parts) + "]").getBytes(UTF_8));
        return "sash-" + query.pipeline().label() + "-" + digest.toString().substring(0, DIGEST_LENGTH);
    }

    private static String text(Map<String, String> fixed) {
        return new TreeMap<>(fixed)
                .entrySet().stream()
                        .filter(option ->
                                ALWAYS_DIGESTED.matcher(option.getKey()).matches()
                                        || !option.getValue().equals(Options.defaultOf(option.getKey())))
                        .map(option -> option.getKey() + "=" + option.getValue())
                        .collect(joining(", ", "{", "}"));
    }
}
