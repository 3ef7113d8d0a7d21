package dev.sash.io.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes each row as a JSON object. */
final class JsonEncoder<T> extends Encoder<T> implements ValueWriter {
    private static final byte[] TRUE = "true".getBytes(UTF_8);

    private final List<BiConsumer<T, ValueWriter>> values = new ArrayList<>();
    private final byte[][] labels;
    private final boolean[] optional;
    private final IsoTimes[] times;
    private TextBuffer out = new TextBuffer();
    private int column;

    /** The first column is not optional. */
    JsonEncoder(RowSchema<T> schema) {
        labels = JsonText.labels(schema.columns().stream().map(Column::name).toList());
        times = Stream.of(labels)
                .map(label -> new IsoTimes(new String(label, UTF_8) + '"', "\""))
                .toArray(IsoTimes[]::new);
        optional = new boolean[labels.length];
        for (Column<T> each : schema.columns()) {
            optional[values.size()] = each.optional();
            values.add(each.value());
        }
    }

    @Override
    public void encode(T row, TextBuffer into) {
        out = into;
        for (int at = 0; at < labels.length; at++) {
            column = at;
            values.get(at).accept(row, this);
        }
        into.put('}');
    }

    @Override
    public void text(@Nullable String text) {
        if (text == null) {
            none();
        } else {
            JsonText.put(text, labelled());
        }
    }

    @Override
    public void time(long epochMillis) {
        times[column].put(epochMillis, out);
    }

    @Override
    public void amount(@Nullable Amount number) {
        if (number == null) {
            none();
        } else {
            Numbers.put(number, labelled());
        }
    }

    @Override
    public void decimal(@Nullable BigDecimal number) {
        if (number == null) {
            none();
        } else {
            Numbers.put(number, labelled());
        }
    }

    @Override
    public void flag(boolean isSet) {
        if (isSet) {
            labelled().put(TRUE);
        } else {
            none();
        }
    }

    @Override
    public void object(@Nullable Utf8 json) {
        if (json == null) {
            none();
        } else {
            labelled().put(json);
        }
    }

    private void none() {
        if (!optional[column]) {
            labelled().put(JsonText.NULL);
        }
    }

    private TextBuffer labelled() {
        out.put(labels[column]);
        return out;
    }
}
