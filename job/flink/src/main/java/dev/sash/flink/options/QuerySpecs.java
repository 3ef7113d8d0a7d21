package dev.sash.flink.options;

import static dev.sash.flink.options.InputOptions.EVENTS;
import static dev.sash.flink.options.InputOptions.LEFT;
import static dev.sash.flink.options.InputOptions.RIGHT;
import static dev.sash.flink.options.InputOptions.RULES;
import static dev.sash.flink.options.JobOptions.AGGREGATES;
import static dev.sash.flink.options.JobOptions.EMIT;
import static dev.sash.flink.options.JobOptions.JOIN_MODE;
import static dev.sash.flink.options.JobOptions.LOWER;
import static dev.sash.flink.options.JobOptions.MAX_WINDOW;
import static dev.sash.flink.options.JobOptions.OFFSET;
import static dev.sash.flink.options.JobOptions.SLIDE;
import static dev.sash.flink.options.JobOptions.TTL;
import static dev.sash.flink.options.JobOptions.UPPER;
import static dev.sash.flink.options.JobOptions.WINDOW;

import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import java.time.Instant;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads what the job computes. A missing or bad value has been refused, so its stand-in here is never used. */
final class QuerySpecs {
    private static final Map<Emit, Pipeline> PIPELINE_OF_EMIT =
            Map.of(Emit.ARRIVAL, Pipeline.ROLLING, Emit.CHANGE, Pipeline.SLIDING, Emit.CHANGELOG, Pipeline.TTL_JOIN);

    /** A fixed day, since a zone's standard time can change and a job's edges may not. */
    private static final Instant STANDARD_TIME_AS_OF = Instant.parse("2026-01-01T00:00:00Z");

    private final ParsedOptions given;
    private final Pipeline pipeline;
    private final ZoneId zone;

    QuerySpecs(ParsedOptions given, Pipeline pipeline, ZoneId zone) {
        this.given = given;
        this.pipeline = pipeline;
        this.zone = zone;
    }

    QuerySpec read() {
        Emit emit = given.orDefault(EMIT);
        requirePipeline(EMIT, PIPELINE_OF_EMIT.getOrDefault(emit, pipeline));
        return switch (pipeline) {
            case ROLLING, SLIDING -> windows(emit);
            case INTERVAL_JOIN -> intervalJoin();
            case WINDOW_JOIN -> {
                long length = required(WINDOW).orElse(1L);
                yield new JoinSpec.Window(mode(), length, offset(length), calendar(length));
            }
            case TTL_JOIN -> ttlJoin(emit);
        };
    }

    private WindowSpec windows(Emit emit) {
        if (!given.has(WINDOW) && !given.has(RULES.location)) {
            given.refuse(asked() + " needs --rules INPUT, --window DURATION or both");
        }
        long window = given.get(WINDOW).orElse(0L);
        boolean liveRules = given.get(RULES.location)
                .filter(rules -> rules.framing().isStream())
                .isPresent();
        long maxWindow = given.get(MAX_WINDOW)
                .orElse(Math.max(window, liveRules ? JobOptions.LIVE_RULES_HISTORY.toMillis() : 0));
        if (window > maxWindow) {
            given.refuse(given.shown(WINDOW) + " is longer than " + given.shown(MAX_WINDOW));
        }
        boolean sliding = pipeline == Pipeline.SLIDING;
        long slide = sliding ? required(SLIDE).orElse(Times.LONGEST) : 0;
        WindowSpec spec = new WindowSpec(
                pipeline,
                window,
                maxWindow,
                given.has(MAX_WINDOW),
                slide,
                sliding ? offset(slide) : 0,
                sliding ? calendar(slide) : null,
                given.orDefault(AGGREGATES),
                emit);
        if (spec.spansTooManySlides(window)) {
            given.refuse(given.shown(WINDOW) + " spans over " + WindowSpec.MAX_SLIDES + " of " + given.shown(SLIDE)
                    + ". Use a longer slide, or --emit change");
        }
        if (!spec.needsAmounts()) {
            given.unused("with --aggregates count", EVENTS.amount);
        }
        return spec;
    }

    private JoinSpec intervalJoin() {
        long lower = required(LOWER).orElse(-Times.LONGEST);
        long upper = required(UPPER).orElse(Times.LONGEST);
        if (lower > upper) {
            given.refuse(given.shown(LOWER) + " is above " + given.shown(UPPER) + ", so no pair could match");
        }
        return new JoinSpec.Interval(mode(), lower, upper);
    }

    private JoinSpec ttlJoin(Emit emit) {
        if (given.has(LEFT.ttl) && given.has(RIGHT.ttl)) {
            given.unused("beside --left.ttl and --right.ttl", TTL);
        } else if (!given.has(TTL)) {
            given.refuse(asked() + " needs --ttl DURATION, or both --left.ttl and --right.ttl");
        }
        JoinMode mode = mode();
        return new JoinSpec.Ttl(
                mode, memory(LEFT, mode.writesUnmatched(true)), memory(RIGHT, mode.writesUnmatched(false)), emit);
    }

    private JoinSpec.Memory memory(InputOptions side, boolean writesUnmatched) {
        long ttl = given.get(side.ttl).or(() -> given.get(TTL)).orElse(1L);
        return new JoinSpec.Memory(ttl, given.get(side.refresh).orElse(writesUnmatched));
    }

    private JoinMode mode() {
        JoinMode mode = given.orDefault(JOIN_MODE);
        if (mode == JoinMode.ASOF) {
            requirePipeline(JOIN_MODE, Pipeline.INTERVAL_JOIN);
        }
        return mode;
    }

    /** From 0 up to the step, so that offsets that give the same edges are equal. */
    private long offset(long step) {
        long zoneAhead = zone.getRules().getStandardOffset(STANDARD_TIME_AS_OF).getTotalSeconds() * 1000L;
        return Math.floorMod(given.get(OFFSET).orElse(-zoneAhead), step);
    }

    /** Without an offset, whole days are the zone's own. */
    private @Nullable ZoneId calendar(long step) {
        return given.has(OFFSET)
                        || step % WindowEdges.DAY != 0
                        || zone.getRules().isFixedOffset()
                ? null
                : zone;
    }

    /**
     * How {@code --offset} is compared across a restore. A zone that no longer changes its clocks has the edges of a
     * plain offset.
     */
    static String spellOffset(QuerySpec query) {
        return switch (query) {
            case WindowSpec windows -> spellOffset(windows.offset(), windows.calendar());
            case JoinSpec.Window join -> spellOffset(join.offset(), join.calendar());
            default -> throw new IllegalArgumentException(query.pipeline().label() + " has no offset");
        };
    }

    private static String spellOffset(long offset, @Nullable ZoneId calendar) {
        return calendar == null || calendar.getRules().nextTransition(STANDARD_TIME_AS_OF) == null
                ? Durations.format(offset)
                : "the calendar of " + calendar.getId();
    }

    private void requirePipeline(Option<?> option, Pipeline needed) {
        if (pipeline != needed) {
            given.refuse(given.shown(option) + " is for --pipeline " + needed.label() + ", not " + pipeline.label());
        }
    }

    private Optional<Long> required(Option<Long> option) {
        return given.required(option, asked());
    }

    private String asked() {
        return "--pipeline " + pipeline.label();
    }
}
