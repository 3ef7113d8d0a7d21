package dev.sash.flink.options;

import static dev.sash.flink.options.InputOptions.EVENTS;
import static dev.sash.flink.options.InputOptions.LEFT;
import static dev.sash.flink.options.InputOptions.RIGHT;
import static dev.sash.flink.options.InputOptions.RULES;

import dev.sash.core.spec.Pipeline;
import java.util.List;
import java.util.stream.Stream;

/** A group of options, as help and the reference show them. */
public record Section(String title, List<Option<?>> options) {
    /** Every option, with one entry such as {@code --X.key} for what all inputs have. */
    public static List<Section> all() {
        return List.of(
                of("The job", JobOptions.PIPELINE, JobOptions.APPROACH, JobOptions.EMIT, JobOptions.NAME),
                of(
                        "Windows",
                        JobOptions.WINDOW,
                        JobOptions.MAX_WINDOW,
                        JobOptions.SLIDE,
                        JobOptions.OFFSET,
                        JobOptions.AGGREGATES),
                of("Joins", JobOptions.JOIN_MODE, JobOptions.LOWER, JobOptions.UPPER, JobOptions.TTL),
                new Section(
                        "Inputs (an INPUT is a file, a folder, kafka:TOPIC or socket://HOST:PORT)",
                        Stream.of(EVENTS, RULES, LEFT, RIGHT)
                                .flatMap(input -> input.particular().stream())
                                .toList()),
                new Section(
                        "Every input (X is events, rules, left or right)",
                        EVENTS.common().stream()
                                .<Option<?>>map(Section::forAnyInput)
                                .toList()),
                of("Outputs", JobOptions.OUTPUT, JobOptions.REJECTS, JobOptions.MAX_REJECTS),
                of(
                        "Time",
                        JobOptions.TIME,
                        JobOptions.ZONE,
                        JobOptions.MAX_DELAY,
                        JobOptions.GRACE,
                        JobOptions.IDLE_AFTER,
                        JobOptions.QUIET_CLOCK),
                of(
                        "Kafka",
                        JobOptions.KAFKA_SERVERS,
                        JobOptions.KAFKA_CONFIG,
                        JobOptions.KAFKA_START,
                        JobOptions.KAFKA_STOP,
                        JobOptions.DELIVERY),
                of("State", JobOptions.STATE_MEMORY, JobOptions.STATE_TTL, JobOptions.START_EMPTY_UNTIL));
    }

    /** Every option by its real name. */
    static List<Option<?>> declarations() {
        Stream<Option<?>> shown = all().stream().flatMap(section -> section.options.stream());
        Stream<Option<?>> common = InputOptions.ALL.stream().flatMap(input -> input.common().stream());
        return Stream.concat(shown.filter(option -> !option.name().startsWith("--X.")), common)
                .toList();
    }

    private static Section of(String title, Option<?>... options) {
        return new Section(title, List.of(options));
    }

    private static <T> Option<T> forAnyInput(Option<T> option) {
        return new Option<>(
                option.name().replace(EVENTS.location.name(), "--X"),
                option.syntax(),
                option.help(),
                option.byDefault(),
                List.of(Pipeline.values()),
                option.approaches(),
                option.restore());
    }
}
