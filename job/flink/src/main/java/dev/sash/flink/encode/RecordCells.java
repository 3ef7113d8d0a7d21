package dev.sash.flink.encode;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.csv.CsvText;

import dev.sash.core.bytes.Utf8;
import dev.sash.io.connector.file.KeptFields;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A record in a CSV row: a cell for each field if those are known at the start, else one cell of JSON. */
final class RecordCells {
    private final String name;
    private final KeptFields fields;

    RecordCells(String name, JobSpec job, InputSpec input) {
        this.name = name;
        this.fields = new KeptFields(job, input);
    }

    List<String> names() {
        return fields.names().isEmpty()
                ? List.of(name)
                : fields.names().stream().map(field -> name + "." + field).toList();
    }

    void put(@Nullable Utf8 json, TextBuffer out) {
        if (fields.names().isEmpty()) {
            CsvText.put(Objects.toString(json, ""), out);
        } else {
            CsvText.putAll(fields.values(Objects.toString(json, "{}")), out);
        }
    }
}
