package dev.sash.cli.run;

import static java.util.stream.Collectors.joining;

import dev.sash.core.record.Input;
import dev.sash.core.text.BadText;
import dev.sash.core.text.Durations;
import dev.sash.flink.local.JobMetrics;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.file.ExcerptConnector;
import dev.sash.io.schema.FieldSpec.Role;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What a run did, in a few lines. */
final class Summary {
    private final JobSpec spec;
    private final JobMetrics metrics;

    Summary(JobSpec spec, JobMetrics metrics) {
        this.spec = spec;
        this.metrics = metrics;
    }

    long rejects() {
        return metrics.total("rejects");
    }

    List<String> lines(Duration took) {
        Map<String, Long> read = metrics.totalsBy("recordsIn", "input");
        String inputs = spec.inputs().stream()
                .map(input -> count(read.getOrDefault(input.input().label(), 0L), noun(input.input())))
                .collect(joining(" and "));
        List<String> lines = new ArrayList<>();
        lines.add(String.format(
                Locale.ROOT,
                "Read %s, wrote %s%s in %.1f s.",
                inputs,
                count(metrics.total("rowsOut"), "row"),
                to(spec.output()),
                took.toMillis() / 1000.0));
        if (rejects() > 0) {
            String reasons = metrics.totalsBy("rejects", "reason").entrySet().stream()
                    .map(reason -> String.format(Locale.ROOT, "%s: %,d", reason.getKey(), reason.getValue()))
                    .collect(joining(", "));
            lines.add("Wrote " + count(rejects(), "reject") + to(rejectsPlace()) + " (" + reasons + ").");
            if (rejectsPlace() instanceof ConsoleConnector) {
                lines.add("The message of each reject names its cause. --rejects FILE collects them in a file.");
            }
        }
        addIfAny(lines, "recordsSkipped", "record", "Skipped %s.");
        addIfAny(lines, "resends", "resend", "Skipped %s.");
        addIfAny(lines, "eventsWithoutRule", "event", "%s had no rule in force. --window gives such keys a default.");
        addIfAny(
                lines,
                "recordsLate",
                "record",
                "%s came late, after rows that may lack them. --max-delay "
                        + Durations.format(metrics.greatest("maxDelayNeeded")) + " would have covered them.");
        addIfAny(
                lines,
                "undecidedRows",
                "row",
                "%s undecided: a rule's condition was not met by the part of the window that was kept or read.");
        missingIds(read).ifPresent(lines::add);
        unreadFields().ifPresent(lines::add);
        return lines;
    }

    private Optional<String> missingIds(Map<String, Long> read) {
        return spec.input(Input.EVENTS)
                .map(events -> events.fields().named().get(Role.ID))
                .filter(field -> read.containsKey(Input.EVENTS.label()) && metrics.total("eventsWithId") == 0)
                .map(field -> "No event had an id in " + BadText.quote(field)
                        + " (--events.id), so a resend would have counted twice.");
    }

    private Optional<String> unreadFields() {
        Set<String> fields = metrics.totalsBy("unreadField", "field").keySet();
        return fields.isEmpty()
                ? Optional.empty()
                : Optional.of("Not read in the rules: "
                        + fields.stream().map(BadText::quote).collect(joining(", "))
                        + ". See --rules.name, --rules.time, --rules.when and --rules.ignore.");
    }

    /** An excerpt that has shown them all has made no file. */
    private OutputConnector rejectsPlace() {
        boolean allShown =
                spec.rejects() instanceof ExcerptConnector && metrics.total("rejectsOut") <= ExcerptConnector.LINES;
        return allShown ? ConsoleConnector.ERR : spec.rejects();
    }

    private void addIfAny(List<String> lines, String metric, String noun, String sentence) {
        long total = metrics.total(metric);
        if (total > 0) {
            lines.add(sentence.replace("%s", count(total, noun)));
        }
    }

    private static String to(OutputConnector output) {
        return output instanceof ConsoleConnector ? "" : " to " + output;
    }

    private static String noun(Input input) {
        return switch (input) {
            case EVENTS -> "event";
            case RULES -> "rule";
            case LEFT, RIGHT -> input.label() + " record";
        };
    }

    static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
