package dev.sash.flink.options;

import dev.sash.flink.spec.Approach;
import java.util.List;

/** The groups of options, in the order of help and the reference. Within one, options stand as they are declared. */
public enum Section {
    JOB("The job"),
    WINDOWS("Windows"),
    JOINS("Joins"),
    INPUTS("Inputs (an INPUT is a file, a folder, kafka:TOPIC or socket://HOST:PORT)"),
    EVERY_INPUT("Every input (X is events, rules, left or right)"),
    OUTPUTS("Outputs"),
    TIME("Time"),
    KAFKA("Kafka"),
    STATE("State");

    private final String title;

    Section(String title) {
        this.title = title;
    }

    public String title() {
        return title;
    }

    /** Its options, with one entry such as {@code --X.key} for what all inputs have. */
    public List<Option<?>> options() {
        return (this == EVERY_INPUT ? InputOptions.EVENTS.all : Options.declarations())
                .stream()
                        .filter(option -> option.section == this)
                        .<Option<?>>map(option -> this == EVERY_INPUT ? forAnyInput(option) : option)
                        .toList();
    }

    private static Option<?> forAnyInput(Option<?> option) {
        return new Option<>(EVERY_INPUT, option.name.replace("--events.", "--X."), option.type)
                .help(option.help)
                .byDefault(option.byDefault)
                .under(option.approaches.toArray(Approach[]::new))
                .onRestore(option.restore);
    }
}
