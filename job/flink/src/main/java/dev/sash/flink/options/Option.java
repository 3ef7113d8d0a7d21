package dev.sash.flink.options;

import dev.sash.core.spec.Pipeline;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The declaration of one option. Parsing, help, shell completion, the check of a restore, docs/options.md and the
 * chart's schema all follow from it. Only the statement that declares an option changes it.
 */
public final class Option<T> {
    final Section section;
    final String name;
    final ValueType<T> type;
    String help = "";
    String byDefault = "";
    List<Pipeline> pipelines = List.of(Pipeline.values());
    List<Approach> approaches = List.of(Approach.values());
    Restore restore = Restore.MAY_CHANGE;
    private @Nullable Function<FixedOptions, @Nullable String> spelling;

    Option(Section section, String name, ValueType<T> type) {
        this.section = section;
        this.name = name;
        this.type = type;
    }

    Option<T> help(String sentences) {
        help = sentences;
        return this;
    }

    /** The default as the user would give it, else in words. */
    Option<T> byDefault(String words) {
        byDefault = words;
        return this;
    }

    Option<T> in(Pipeline... served) {
        pipelines = List.of(served);
        return this;
    }

    Option<T> under(Approach... served) {
        approaches = List.of(served);
        return this;
    }

    Option<T> onRestore(Restore policy) {
        restore = policy;
        return this;
    }

    /** A snapshot stores its value as its type spells it, or else its default. */
    Option<T> fixed() {
        return onRestore(Restore.FIXED);
    }

    /** For a fixed option whose stored value depends on other options. A null is not stored. */
    Option<T> storedAs(Function<FixedOptions, @Nullable String> stored) {
        spelling = stored;
        return this;
    }

    @Nullable
    String stored(FixedOptions job) {
        return spelling != null
                ? spelling.apply(job)
                : job.given().get(this).map(type.speller()).orElse(byDefault);
    }

    /** With its dashes. */
    public String name() {
        return name;
    }

    /** Such as {@code --window DURATION}. */
    public String usage() {
        return name + " " + type.label();
    }

    /** The help, then the default and the limits, as sentences. */
    public String description() {
        return help
                + (byDefault.isEmpty() ? "" : " Default: " + byDefault + ".")
                + (pipelines.size() < Pipeline.values().length ? " For " + Labels.ofAny(pipelines) + "." : "")
                + (approaches.size() < Approach.values().length
                        ? " Needs --approach " + Labels.ofAny(approaches) + "."
                        : "");
    }

    @Override
    public String toString() {
        return name;
    }
}
