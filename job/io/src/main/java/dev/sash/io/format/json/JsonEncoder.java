package dev.sash.io.format.json;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.row.Column;
import dev.sash.core.row.RowSchema;
import dev.sash.core.row.ValueWriter;
import dev.sash.core.value.Amount;
import dev.sash.io.format.Encoder;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.text.IsoTimes;
import dev.sash.io.format.text.Numbers;
import java.math.BigDecimal;
import java.util.List;

/** Writes each row as a JSON object. */
final class JsonEncoder<T> extends Encoder<T> implements ValueWriter {
    private final List<Column<T>> columns;
    private final byte[][] labels;
    private final IsoTimes times = new IsoTimes();
    private TextBuffer out = new TextBuffer();
    private int column;

    /** The first column is not optional. */
    JsonEncoder(RowSchema<T> schema) {
        columns = schema.columns();
        labels = JsonText.labels(columns.stream().map(Column::name).toList());
    }

    @Override
    public void encode(T row, TextBuffer into) {
        out = into;
        for (column = 0; column < labels.length; column++) {
            columns.get(column).value().accept(row, this);
        }
        out.put('}');
    }

    @Override
    public void none() {
        if (!columns.get(column).optional()) {
            labelled().put(JsonText.NULL);
        }
    }

    @Override
    public void text(String text) {
        JsonText.put(text, labelled());
    }

    @Override
    public void time(long epochMillis) {
        labelled().put('"');
        times.put(epochMillis, out);
        out.put('"');
    }

    @Override
    public void decimal(Amount number) {
        Numbers.put(number, labelled());
    }

    @Override
    public void decimal(BigDecimal number) {
        Numbers.put(number, labelled());
    }

    @Override
    public void flag() {
        labelled().put("true");
    }

    @Override
    public void object(Utf8 json) {
        labelled().put(json);
    }

    private TextBuffer labelled() {
        out.put(labels[column]);
        return out;
    }
}
