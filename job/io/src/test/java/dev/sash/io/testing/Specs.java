package dev.sash.io.testing;

import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.record.Input;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FormatSpec;
import java.util.List;
import java.util.stream.Stream;

/** Builds jobs on topics, with the defaults of the options. */
public final class Specs {
    public static final ClockSpec EVENT_TIME = new ClockSpec(false, 5_000, 60_000, false);
    public static final ClockSpec PROCESSING_TIME = new ClockSpec(true, 0, 0, true);

    private Specs() {}

    public static KafkaSpec kafka(String servers) {
        return new KafkaSpec(servers, null, KafkaSpec.EARLIEST, false, true);
    }

    /** A sum and a count. A slide of 0 makes it rolling. */
    public static WindowSpec windows(long window, long slide) {
        return new WindowSpec(
                slide == 0 ? Pipeline.ROLLING : Pipeline.SLIDING,
                window,
                window,
                false,
                slide,
                0,
                null,
                List.of(StandardAggregator.SUM, StandardAggregator.COUNT),
                Emit.FINAL);
    }

    /** Each input is the topic of its own name. */
    public static IoSpec job(QuerySpec query, ClockSpec clock, int maxRejects, String servers, Input... inputs) {
        List<InputSpec> specs = Stream.of(inputs)
                .map(input -> new InputSpec(
                        input, new KafkaConnector(input.label()), FormatSpec.DEFAULTS, FieldSpec.DEFAULTS, 30_000))
                .toList();
        return new IoSpec(
                "job",
                query,
                clock,
                specs,
                ConsoleConnector.OUT,
                ConsoleConnector.ERR,
                kafka(servers),
                maxRejects,
                false);
    }

    public static IoSpec rolling(ClockSpec clock, int maxRejects, Input... inputs) {
        return job(windows(60_000, 0), clock, maxRejects, "localhost:1", inputs);
    }
}
