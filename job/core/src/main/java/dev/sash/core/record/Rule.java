package dev.sash.core.record;

import dev.sash.core.expr.Threshold;
import dev.sash.core.value.Times;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A window length for a key, from a time on.
 *
 * @param name empty for the unnamed rule
 * @param time the rule's own time field, also under processing time, or {@link #UNTIMED}
 * @param window a positive length, or {@link #ENDED}
 * @param reread whether it was read before the restore too, so that a fault in it has been reported
 */
public record Rule(
        String key,
        String name,
        long time,
        long window,
        List<Threshold> when,
        @Nullable Origin origin,
        boolean reread) implements Keyed {
    public static final String EVERY_KEY = "*";
    public static final String UNNAMED = "";
    public static final long UNTIMED = Times.START;
    public static final long ENDED = 0;

    public Rule(String key, String name, long time, long window, List<Threshold> when, @Nullable Origin origin) {
        this(key, name, time, window, when, origin, false);
    }

    public Rule(String key, long time, long window) {
        this(key, UNNAMED, time, window, List.of(), null);
    }

    @Override
    public Input input() {
        return Input.RULES;
    }

    public Rule asReread() {
        return new Rule(key, name, time, window, when, origin, true);
    }

    public Rule asNew() {
        return new Rule(key, name, time, window, when, origin);
    }

    /**
     * How versions of one key and name are ranked, in every approach: this one outranks those that were read before it
     * and have a time up to the result. So a later time wins, then the later read, and one without a time replaces all.
     */
    public long supersedesUpTo() {
        return time == UNTIMED ? Times.END : time;
    }

    public boolean isForEveryKey() {
        return key.equals(EVERY_KEY);
    }
}
