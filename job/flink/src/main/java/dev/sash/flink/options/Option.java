package dev.sash.flink.options;

import dev.sash.core.spec.Pipeline;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The declaration of one option. Parsing, {@code --help}, shell completion and docs/options.md all follow from it.
 *
 * @param name with its dashes
 * @param syntax how its value is read
 * @param byDefault the default as the user would give it, else in words, or empty
 */
public record Option<T>(
        String name,
        Syntax<T> syntax,
        String help,
        String byDefault,
        List<Pipeline> pipelines,
        List<Approach> approaches,
        Restore restore) {

    /** An option of every pipeline and approach, which may change across a restore. */
    static <T> Option<T> of(String name, Syntax<T> syntax, String help) {
        return new Option<>(
                name, syntax, help, "", List.of(Pipeline.values()), List.of(Approach.values()), Restore.MAY_CHANGE);
    }

    Option<T> byDefault(String words) {
        return new Option<>(name, syntax, help, words, pipelines, approaches, restore);
    }

    Option<T> in(Pipeline... served) {
        return new Option<>(name, syntax, help, byDefault, Arrays.asList(served), approaches, restore);
    }

    Option<T> under(Approach... served) {
        return new Option<>(name, syntax, help, byDefault, pipelines, Arrays.asList(served), restore);
    }

    Option<T> onRestore(Restore policy) {
        return new Option<>(name, syntax, help, byDefault, pipelines, approaches, policy);
    }

    Option<T> fixed() {
        return onRestore(Restore.FIXED);
    }

    /** The help, then the default and the limits, as sentences. */
    public String description() {
        String text = help + (byDefault.isEmpty() ? "" : " Default: " + byDefault + ".");
        if (pipelines.size() < Pipeline.values().length) {
            text += " For " + Labels.ofAny(pipelines) + ".";
        }
        return approaches.size() < Approach.values().length
                ? text + " Needs --approach " + Labels.ofAny(approaches) + "."
                : text;
    }

    @Override
    public String toString() {
        return name;
    }

    /**
     * A kind of value.
     *
     * @param label what stands for the value in help
     * @param reader throws an exception whose message tells the user what is wrong
     * @param choices every value, if there are few
     */
    public record Syntax<T>(String label, Function<String, T> reader, List<String> choices) {
        Syntax(String label, Function<String, T> reader) {
            this(label, reader, List.of());
        }
    }
}
