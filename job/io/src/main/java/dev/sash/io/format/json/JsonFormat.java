package dev.sash.io.format.json;

import dev.sash.core.row.RowSchema;
import dev.sash.io.format.Encoder;
import dev.sash.io.format.OutputFormat;
import dev.sash.io.format.text.FileText;
import dev.sash.io.format.text.TextFormat;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Fields;
import java.util.List;
import java.util.function.BooleanSupplier;

/** {@code --X.format json}, and the default of outputs. */
public final class JsonFormat extends TextFormat implements OutputFormat {
    @Override
    public String name() {
        return "json";
    }

    @Override
    public List<String> extensions() {
        return List.of(".json", ".jsonl", ".ndjson");
    }

    @Override
    protected TextSyntax syntax(Fields fields, String source) {
        return new JsonSyntax(
                fields.inValue(),
                ": write each on one line (or a file as one array), or give " + fields.schema.option("format")
                        + " csv");
    }

    @Override
    protected BooleanSupplier framer(FileText text) {
        return JsonArrayFramer.opensArray(text) ? new JsonArrayFramer(text)::next : text::nextLine;
    }

    @Override
    public <T> Encoder<T> encoder(RowSchema<T> schema) {
        return new JsonEncoder<>(schema);
    }
}
