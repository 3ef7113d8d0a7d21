package dev.sash.io.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.api.types.RecordTypes;
import dev.sash.core.record.Input;
import dev.sash.core.record.Keys;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.format.Encoder;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.streaming.api.functions.ProcessFunction;
import org.apache.flink.util.Collector;
import org.apache.flink.util.OutputTag;

/** Encodes rows. One that its topic would refuse becomes a reject, since it would fail every restart as well. */
final class RowMessages extends ProcessFunction<Row, Message> {
    static final OutputTag<Reject> OVERSIZED = new OutputTag<>("oversized-rows", RecordTypes.REJECT);

    private static final long serialVersionUID = 1L;

    private final IoSpec spec;
    private final Destination destination;
    private final boolean escapesKeys;
    private transient Encoder<Row> encoder;
    private transient Counter rowsOut;
    private transient Counter oversized;
    private transient int largest;

    RowMessages(IoSpec spec, Destination destination) {
        this.spec = spec;
        this.destination = destination;
        // A compound key is escaped already.
        escapesKeys = spec.namedRules()
                && spec.input(Input.EVENTS).orElseThrow().fields().key().size() == 1;
    }

    @Override
    public void open(OpenContext context) {
        encoder = spec.rowEncoder();
        largest = destination.largestMessage();
        MetricGroup metrics = getRuntimeContext().getMetricGroup().addGroup("sash");
        rowsOut = metrics.counter("rowsOut");
        oversized = metrics.addGroup("reason", Reason.OVERSIZED.label()).counter("rejects");
    }

    @Override
    public void processElement(Row row, Context context, Collector<Message> out) {
        Message message = new Message(keyOf(row), encoder.toBytes(row));
        if (message.size() <= largest) {
            rowsOut.inc();
            out.collect(message);
        } else {
            oversized.inc();
            context.output(OVERSIZED, rejectOf(message));
        }
    }

    /** {@code key}, or {@code key|name} for a named rule's row. No two keys or rules share one. */
    private byte[] keyOf(Row row) {
        String rule = row instanceof WindowRow window ? window.rule() : "";
        return new Keys.Named(escapesKeys ? Keys.escapeSingle(row.key()) : row.key(), rule)
                .joined()
                .getBytes(UTF_8);
    }

    private Reject rejectOf(Message row) {
        return new Reject(
                "output",
                Reason.OVERSIZED,
                "The row and its key have " + row.size() + " bytes, and the topic " + destination.topic() + " takes "
                        + largest + " (see its max.message.bytes).",
                "key " + head(row.key),
                head(row.value));
    }

    private static String head(byte[] text) {
        return new String(text, 0, Math.min(text.length, Origin.HEAD_BYTES), UTF_8);
    }
}
