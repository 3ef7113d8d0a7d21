package dev.sash.io.format.json;
import dev.sash.io.format.text.IsoTimes;
import dev.sash.io.format.TextBuffer;
import dev.sash.flink.encode.RowShape;
import dev.sash.io.format.text.Numbers;
import dev.sash.flink.encode.RowEncoder;

import static dev.sash.io.format.json.JsonText.field;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.value.Amount;
import org.jspecify.annotations.Nullable;

/** Rows as JSON objects. A field that does not apply to a row is left out. */
final class JsonEncoder extends RowEncoder {
    private static final byte[] KEY = "{\"key\":".getBytes(UTF_8);
    private static final byte[] RULE = field("rule");
    private static final byte[] TIME = field("time");
    private static final byte[] AMOUNT = field("amount");
    private static final byte[] START = field("window_start");
    private static final byte[] END = field("window_end");
    private static final byte[] EVENT = field("event");
    private static final byte[] LEFT = field("left");
    private static final byte[] RIGHT = field("right");
    private static final byte[] OP = field("op");
    private static final byte[] PARTIAL = ",\"partial\":true".getBytes(UTF_8);
    private static final byte[] CLEARED = ",\"alert\":\"cleared\"".getBytes(UTF_8);
    private static final byte[] LATE = ",\"late\":true".getBytes(UTF_8);

    private final RowShape shape;
    private final Aggregate[] aggregates;
    private final byte[][] aggregateFields;
    private final IsoTimes times = new IsoTimes();

    JsonEncoder(QuerySpec query) {
        shape = RowShape.of(query);
        aggregates = shape.aggregates().toArray(Aggregate[]::new);
        aggregateFields =
                shape.aggregates().stream().map(each -> field(each.label())).toArray(byte[][]::new);
    }

    @Override
    public byte[] header() {
        return new byte[0];
    }

    @Override
    public void encode(Row row, TextBuffer out) {
        out.put(KEY);
        JsonText.put(row.key(), out);
        if (row instanceof WindowRow window) {
            putWindow(window, out);
        } else {
            putJoin((JoinRow) row, out);
        }
        if (row.partial()) {
            out.put(PARTIAL);
        }
        if (row.late()) {
            out.put(LATE);
        }
        if (row instanceof WindowRow window && window.cleared()) {
            out.put(CLEARED);
        }
        out.put('}');
    }

    private void putWindow(WindowRow row, TextBuffer out) {
        if (!row.rule().isEmpty()) {
            out.put(RULE);
            JsonText.put(row.rule(), out);
        }
        if (shape.hasTime()) {
            putTime(TIME, row.end(), out);
        }
        Amount amount = row.amount();
        if (shape.hasAmount() && amount != null) {
            out.put(AMOUNT);
            Numbers.put(amount, out);
        }
        putTime(START, row.start(), out);
        putTime(END, row.end(), out);
        for (int i = 0; i < aggregates.length; i++) {
            out.put(aggregateFields[i]);
            Numbers.put(aggregates[i], row.totals(), JsonText.NULL, out);
        }
        if (row.kept() != null) {
            putObject(EVENT, row.kept(), out);
        }
    }

    private void putJoin(JoinRow row, TextBuffer out) {
        putObject(LEFT, row.left(), out);
        putObject(RIGHT, row.right(), out);
        if (shape.hasBounds()) {
            putTime(START, row.start(), out);
            putTime(END, row.end(), out);
        }
        if (shape.hasOp()) {
            out.put(OP);
            JsonText.put(RowShape.op(row), out);
        }
    }

    private void putTime(byte[] field, long time, TextBuffer out) {
        out.put(field);
        out.put('"');
        times.put(time, out);
        out.put('"');
    }

    private static void putObject(byte[] field, @Nullable Utf8 json, TextBuffer out) {
        out.put(field);
        if (json == null) {
            out.put(JsonText.NULL);
        } else {
            out.put(json);
        }
    }
}
