package dev.sash.io.connector.file;

import dev.sash.api.shuffle.Rescaling;
import dev.sash.api.types.Results;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.format.Encoder;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.util.function.SerializableSupplier;

/** Adds the operators of a {@link LineConnector}. */
public final class LineOutputs {
    static final String ROWS = "rows";
    static final String REJECTS = "rejects";

    private LineOutputs() {}

    /** Beside an output of another kind, a writer gets nothing. It is there to take over a former output file's state. */
    public static void addPlaceholderWriters(Results results, IoSpec job) {
        if (!(job.output() instanceof LineConnector)) {
            addPlaceholderWriter(results.rows(), ROWS);
        }
        if (!(job.rejects() instanceof LineConnector)) {
            addPlaceholderWriter(results.rejects(), REJECTS);
        }
    }

    private static <T> void addPlaceholderWriter(DataStream<T> values, String role) {
        DataStream<Lines> none = values.<Lines>flatMap((value, out) -> {}, Lines.TYPE)
                .name("no lines")
                .uid("encode-" + role)
                .setParallelism(values.getParallelism());
        addWriter(none, role, new LineWriterOperator(null, new byte[0], false, role + "Out"));
    }

    static <T> void write(
            DataStream<T> values,
            String role,
            SerializableSupplier<Encoder<T>> encoder,
            LineConnector connector,
            boolean live) {
        DataStream<Lines> lines = values.transform("encode " + role, Lines.TYPE, new EncodeOperator<>(encoder))
                .uid("encode-" + role)
                .setParallelism(values.getParallelism());
        addWriter(
                Rescaling.staysAtOneSubtask(values.getExecutionEnvironment()) ? lines : lines.global(),
                role,
                new LineWriterOperator(connector, encoder.get().header(), live, role + "Out"));
    }

    private static void addWriter(DataStream<Lines> lines, String role, LineWriterOperator writer) {
        lines.transform("write " + role, Lines.TYPE, new SingleWriter(writer))
                .uid("write-" + role)
                .setParallelism(1)
                .sinkTo(new DiscardingSink<>())
                .name(role)
                .uid("end-of-" + role)
                .setParallelism(1);
    }
}
