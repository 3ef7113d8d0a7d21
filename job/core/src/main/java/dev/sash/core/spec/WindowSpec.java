package dev.sash.core.spec;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.value.WindowEdges;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A rolling or sliding total.
 *
 * @param window the length for keys with no rule in force, or 0 if there is none
 * @param maxWindow how much history every key keeps
 * @param maxWindowGiven whether the user set it; only then does it limit rules, or shorten a restored history
 * @param slide 0 when rolling
 * @param offset what shifts the ends of sliding windows from multiples of the slide
 * @param calendar the zone whose days the slide and the windows count, or null for days of 24 hours
 */
public record WindowSpec(
        Pipeline pipeline,
        long window,
        long maxWindow,
        boolean maxWindowGiven,
        long slide,
        long offset,
        @Nullable ZoneId calendar,
        List<Aggregator> aggregates,
        Emit emit)
        implements QuerySpec {

    /** The most slides that a window may span when each of them writes a row. */
    public static final long MAX_SLIDES = 1_000_000;

    /** A new one for each caller. Only sliding windows have edges. */
    public WindowEdges edges() {
        return new WindowEdges(slide, offset, calendar);
    }

    @Override
    public long reach() {
        return maxWindow + slide;
    }

    public boolean needsAmounts() {
        return aggregates.stream().anyMatch(Aggregator::needsAmounts);
    }

    public boolean spansTooManySlides(long length) {
        return pipeline == Pipeline.SLIDING && emit != Emit.CHANGE && (length - 1) / slide >= MAX_SLIDES;
    }

    /** Raises a {@code maxWindow} that the user did not set, so that it covers the given length. */
    public WindowSpec covering(long length) {
        long longest = maxWindowGiven ? maxWindow : Math.max(maxWindow, length);
        return new WindowSpec(pipeline, window, longest, maxWindowGiven, slide, offset, calendar, aggregates, emit);
    }
}
