package dev.sash.core.clock;

import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.RulesMark;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Times;
import java.util.Collection;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The job's watermark: the least of its inputs' watermarks. A record at or before it is late.
 *
 * <p>The protocol: each reader sends an {@link InputProgress} for each input to every subtask, after the records that
 * it covers. {@link InputClock} combines the latest one of each reader. The clock never goes back, and it does not move
 * while an input has a partition that no reader has reported, nor between the two {@link RulesMark}s of a start.
 */
public final class Clock {
    private final Map<Input, InputClock> inputs = new EnumMap<>(Input.class);
    private boolean awaitsRules;
    private boolean informed;
    private long time;

    /** Starts at {@code time}: {@link Times#START}, or where a restored job stood. */
    public Clock(ClockSpec spec, Collection<Input> jobInputs, long time) {
        this.time = time;
        for (Input input : jobInputs) {
            if (input == Input.RULES) {
                awaitsRules = true;
            } else {
                inputs.put(input, new InputClock(spec));
            }
        }
    }

    public void observe(InputProgress progress, long wall) {
        of(progress.input()).observe(progress, wall);
        advance();
    }

    public void observe(RulesMark mark) {
        awaitsRules = !mark.complete();
        advance();
    }

    private void advance() {
        if (!awaitsRules) {
            time = Math.max(time, of(slowest()).time());
        }
    }

    /** A record at or before this time is late. */
    public long time() {
        return time;
    }

    /** How far one input alone would let the clock come. */
    public long timeOf(Input input) {
        return Math.max(time, of(input).time());
    }

    /** The input's records before this time may have been left unread. */
    public long completeSince(Input input) {
        return of(input).completeSince();
    }

    /** Whether the rules that exist have been read, and every partition has been heard of, since the start. */
    public boolean isInformed() {
        informed = informed || (!awaitsRules && inputs.values().stream().allMatch(InputClock::isAccountedFor));
        return informed;
    }

    /** The rules until they are read; then the slowest input, if it is silent. */
    public @Nullable Input waitedFor() {
        if (awaitsRules) {
            return Input.RULES;
        }
        Input slowest = slowest();
        return of(slowest).isSilent() ? slowest : null;
    }

    private Input slowest() {
        Input slowest = null;
        for (Map.Entry<Input, InputClock> entry : inputs.entrySet()) {
            if (slowest == null || entry.getValue().time() < of(slowest).time()) {
                slowest = entry.getKey();
            }
        }
        return Objects.requireNonNull(slowest, "a job has events or two sides");
    }

    private InputClock of(Input input) {
        return Objects.requireNonNull(inputs.get(input), "not an input with a clock");
    }
}
