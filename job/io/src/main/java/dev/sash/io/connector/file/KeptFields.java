package dev.sash.io.connector.file;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.schema.Fields;
import dev.sash.io.format.csv.Columns;
import dev.sash.io.format.json.JsonSyntax;
import dev.sash.io.decode.MessageDecoder;
import dev.sash.io.schema.Field;

import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The fields that an input's records carry into rows, for output that has a column for each. */
public final class KeptFields {
    private final List<String> names;
    private final List<Field> fields;
    private final JsonSyntax syntax;

    /** May read the headers of the input's files. */
    public KeptFields(JobSpec job, InputSpec spec) {
        Fields read = new Fields(job, spec);
        names = read.keepsAll
                ? columns(job, spec, read)
                : read.kept.stream().map(Field::name).toList();
        fields = names.stream()
                .map(name -> new Field(name, spec.option("keep"), false))
                .toList();
        syntax = new JsonSyntax(fields, "");
    }

    /** Empty if they cannot be known before the records are read. */
    public List<String> names() {
        return names;
    }

    /** The value of each in a record's JSON object: empty for null, and JSON for an object or array. */
    public List<String> values(String json) {
        syntax.read(new RawRecord(json.toCharArray()));
        return fields.stream().map(Field::text).toList();
    }

    private static List<String> columns(JobSpec job, InputSpec spec, Fields read) {
        if (!(spec.location() instanceof Location.File)) {
            boolean headerMayCome = spec.location() instanceof Location.Socket
                    && spec.format().columns().isEmpty();
            return !MessageDecoder.syntax(spec).hasColumns() || headerMayCome
                    ? List.of()
                    : Columns.without(spec).names();
        }
        InputFiles files = new InputFiles(spec);
        Set<String> all = new LinkedHashSet<>();
        for (Path path : files.paths()) {
            if (!files.syntax(path).hasColumns()) {
                return List.of();
            }
            try (FileRecords records = new FileRecords(job, spec, read, files, path, bytes -> {})) {
                boolean more = true;
                while (more && records.columns().isEmpty()) {
                    more = records.next(0) != null;
                }
                all.addAll(records.columns());
            }
        }
        return List.copyOf(all);
    }
}
