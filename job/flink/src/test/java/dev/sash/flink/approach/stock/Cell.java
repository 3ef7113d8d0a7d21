package dev.sash.flink.approach.stock;

import static dev.sash.flink.spec.Approach.DATASTREAM;
import static dev.sash.flink.spec.Approach.SQL;

import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.StateSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FormatSpec;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A question, and an approach that answers it. */
record Cell(Approach approach, QuerySpec query) {
    static final long DAY = 86_400_000;

    /** Every approach but {@code state} that serves the question. */
    static Stream<Cell> serving(QuerySpec query) {
        boolean onDataStream = switch (query.pipeline()) {
            case SLIDING, WINDOW_JOIN -> true;
            case INTERVAL_JOIN -> ((JoinSpec) query).mode() == JoinMode.INNER;
            case ROLLING, TTL_JOIN -> false;
        };
        return (onDataStream ? Stream.of(DATASTREAM, SQL) : Stream.of(SQL)).map(approach -> new Cell(approach, query));
    }

    /** One of each stock operator that runs on the clock. */
    static Stream<Cell> clocked() {
        return Stream.concat(
                Stream.<QuerySpec>of(
                                rolling(20, 60),
                                sliding(20, 60, 10, 3),
                                new JoinSpec.Window(JoinMode.FULL, 30, 7, null))
                        .flatMap(Cell::serving),
                Stream.of(
                        new Cell(DATASTREAM, new JoinSpec.Interval(JoinMode.INNER, -10, 25)),
                        new Cell(SQL, new JoinSpec.Interval(JoinMode.FULL, -10, 25))));
    }

    static Stream<Cell> windows() {
        return Stream.of(rolling(0, 60), sliding(0, 60, 10, 0)).flatMap(Cell::serving);
    }

    static WindowSpec rolling(long window, long maxWindow) {
        return windows(Pipeline.ROLLING, window, maxWindow, 0, 0);
    }

    static WindowSpec sliding(long window, long maxWindow, long slide, long offset) {
        return windows(Pipeline.SLIDING, window, maxWindow, slide, offset);
    }

    private static WindowSpec windows(Pipeline pipeline, long window, long maxWindow, long slide, long offset) {
        return new WindowSpec(pipeline, window, maxWindow, true, slide, offset, null, Aggregators.ALL, Emit.FINAL);
    }

    /** With the refresh that Flink SQL has. */
    static JoinSpec.Ttl ttlJoin(JoinMode mode, long leftTtl, long rightTtl) {
        return new JoinSpec.Ttl(
                mode,
                new JoinSpec.Memory(leftTtl, mode.writesUnmatched(true)),
                new JoinSpec.Memory(rightTtl, mode.writesUnmatched(false)),
                Emit.CHANGELOG);
    }

    Cell withMaxWindow(long maxWindow) {
        WindowSpec spec = (WindowSpec) query;
        return new Cell(approach, windows(spec.pipeline(), spec.window(), maxWindow, spec.slide(), spec.offset()));
    }

    /** As if the length were the default, and not the user's. */
    Cell withDefaultMaxWindow(long maxWindow) {
        WindowSpec spec = (WindowSpec) query;
        return new Cell(
                approach,
                new WindowSpec(
                        spec.pipeline(),
                        spec.window(),
                        maxWindow,
                        false,
                        spec.slide(),
                        spec.offset(),
                        null,
                        spec.aggregates(),
                        spec.emit()));
    }

    List<Input> timedInputs() {
        return query instanceof WindowSpec ? List.of(Input.EVENTS) : List.of(Input.LEFT, Input.RIGHT);
    }

    JobSpec job() {
        return job(false);
    }

    JobSpec job(boolean processingTime) {
        return job(processingTime, query instanceof WindowSpec ? List.of(Input.EVENTS, Input.RULES) : timedInputs());
    }

    JobSpec job(boolean processingTime, List<Input> inputs) {
        return new JobSpec(
                "stock",
                approach,
                query,
                new ClockSpec(processingTime, 0, 0, false),
                inputs.stream()
                        .map(input -> new InputSpec(
                                input, new KafkaConnector(input.label()), FormatSpec.DEFAULTS, FieldSpec.DEFAULTS, 0))
                        .toList(),
                ConsoleConnector.OUT,
                ConsoleConnector.ERR,
                new KafkaSpec(null, null, KafkaSpec.EARLIEST, false, true),
                new StateSpec(0, 0, Times.START),
                1000,
                Map.of());
    }
}
