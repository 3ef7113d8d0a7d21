package dev.sash.flink;
import dev.sash.io.connector.file.EncodeOperator;
import dev.sash.io.connector.file.Lines;
import dev.sash.io.connector.file.LineWriterOperator;
import dev.sash.io.connector.file.SingleWriter;

import dev.sash.core.record.Input;
import dev.sash.core.record.Reject;
import dev.sash.io.format.Encoder;
import dev.sash.flink.encode.RejectEncoder;
import dev.sash.flink.encode.RowEncoder;
import dev.sash.io.connector.kafka.KafkaOutputs;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import dev.sash.api.shuffle.Rescaling;
import dev.sash.api.types.Results;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.SingleOutputStreamOperator;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.function.SerializableSupplier;

/** Attaches a job's results to its outputs. */
public final class Outputs {
    private Outputs() {}

    public static void write(Results results, JobSpec spec) {
        DataStream<Reject> rejects = KafkaOutputs.write(results, spec);
        boolean live = isLive(spec);
        writeLines(results.rows(), "rows", () -> RowEncoder.of(spec), spec.output(), live);
        writeLines(rejects, "rejects", () -> RejectEncoder.of(spec), spec.rejects(), live);
    }

    /** Whether the job runs until it is stopped or a peer hangs up, so that its output is of use before it ends. */
    public static boolean isLive(JobSpec spec) {
        return spec.inputs().stream()
                .filter(input -> input.input() != Input.RULES)
                .map(InputSpec::location)
                .anyMatch(location -> location instanceof Location.Socket
                        || (location instanceof Location.Kafka && !spec.kafka().stopsAtLatest()));
    }

    /** Every subtask encodes, and one writes. */
    private static <T> void writeLines(
            DataStream<T> values,
            String kind,
            SerializableSupplier<Encoder<T>> encoder,
            Location location,
            boolean live) {
        // Beside a Kafka output the writer gets nothing. It is there to take over a former output file's state.
        SingleOutputStreamOperator<Lines> lines = location instanceof Location.Kafka
                ? values.flatMap((value, out) -> {}, Lines.TYPE).name("no lines")
                : values.transform("encode " + kind, Lines.TYPE, new EncodeOperator<>(encoder));
        lines.uid("encode-" + kind).setParallelism(values.getParallelism());
        boolean gather =
                !(location instanceof Location.Kafka) && !Rescaling.staysAtOneSubtask(values.getExecutionEnvironment());
        LineWriterOperator writer = new LineWriterOperator(location, encoder.get().header(), live, kind + "Out");
        (gather ? lines.global() : lines)
                .transform("write " + kind, Lines.TYPE, new SingleWriter(writer))
                .uid("write-" + kind)
                .setParallelism(1)
                .sinkTo(new DiscardingSink<>())
                .name(kind)
                .uid("end-of-" + kind)
                .setParallelism(1);
    }
}
