package dev.sash.io.format.csv;

import dev.sash.core.row.RowSchema;
import dev.sash.io.format.Encoder;
import dev.sash.io.format.OutputFormat;
import dev.sash.io.format.text.TextFormat;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Fields;
import java.util.List;

/** {@code --X.format csv}. */
public final class CsvFormat extends TextFormat implements OutputFormat {
    @Override
    public String name() {
        return "csv";
    }

    @Override
    public List<String> extensions() {
        return List.of(".csv");
    }

    @Override
    public boolean hasColumns() {
        return true;
    }

    @Override
    protected TextSyntax syntax(Fields fields, String source) {
        return new CsvSyntax(fields, source);
    }

    @Override
    public <T> Encoder<T> encoder(RowSchema<T> schema) {
        return new CsvEncoder<>(schema);
    }
}
