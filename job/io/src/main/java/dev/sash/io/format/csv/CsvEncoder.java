package dev.sash.io.format.csv;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.row.Column;
import dev.sash.core.row.RowSchema;
import dev.sash.core.row.ValueWriter;
import dev.sash.core.value.Amount;
import dev.sash.io.format.Encoder;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.json.JsonSyntax;
import dev.sash.io.format.text.IsoTimes;
import dev.sash.io.format.text.Numbers;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.schema.Field;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes rows as CSV. An object has a cell for each of its fields if those are known at the start, else one cell of JSON. */
final class CsvEncoder<T> extends Encoder<T> implements ValueWriter {
    private record Cells<T>(Column<T> column, List<Field> members, JsonSyntax reader, IsoTimes times) {}

    private final List<Cells<T>> columns = new ArrayList<>();
    private final List<String> names = new ArrayList<>();

    private TextBuffer out = new TextBuffer();
    private int column;

    CsvEncoder(RowSchema<T> schema) {
        schema.columns().stream().filter(Column::expected).forEach(each -> {
            List<Field> members = each.members().get().stream()
                    .map(name -> new Field(name, each.name(), false))
                    .toList();
            columns.add(new Cells<>(each, members, new JsonSyntax(members, ""), new IsoTimes("", "")));
            names.addAll(
                    members.isEmpty()
                            ? List.of(each.name())
                            : members.stream()
                                    .map(member -> each.name() + "." + member.name())
                                    .toList());
        });
    }

    @Override
    public byte[] header() {
        TextBuffer header = new TextBuffer();
        CsvText.putAll(names, header);
        header.put('\n');
        return header.toArray();
    }

    @Override
    public void encode(T row, TextBuffer into) {
        out = into;
        for (column = 0; column < columns.size(); column++) {
            if (column > 0) {
                out.put(',');
            }
            columns.get(column).column.value().accept(row, this);
        }
    }

    @Override
    public void text(@Nullable String text) {
        if (text != null) {
            CsvText.put(text, out);
        }
    }

    @Override
    public void time(long epochMillis) {
        columns.get(column).times.put(epochMillis, out);
    }

    @Override
    public void amount(@Nullable Amount number) {
        if (number != null) {
            Numbers.put(number, out);
        }
    }

    @Override
    public void decimal(@Nullable BigDecimal number) {
        if (number != null) {
            Numbers.put(number, out);
        }
    }

    @Override
    public void flag(boolean isSet) {
        text(isSet ? "true" : null);
    }

    @Override
    public void object(@Nullable Utf8 json) {
        Cells<T> cells = columns.get(column);
        if (cells.members.isEmpty()) {
            text(Objects.toString(json, null));
        } else {
            cells.reader.read(new RawRecord(Objects.toString(json, "{}").toCharArray()));
            CsvText.putAll(cells.members.stream().map(Field::text).toList(), out);
        }
    }
}
