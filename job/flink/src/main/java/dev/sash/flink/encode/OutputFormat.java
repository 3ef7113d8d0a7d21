package dev.sash.flink.encode;
import dev.sash.io.format.json.JsonEncoder;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.csv.CsvText;
import dev.sash.io.format.csv.CsvEncoder;
import dev.sash.io.format.json.JsonText;

import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The formats of rows and rejects. A file's ending chooses one, and all else is JSON. */
public enum OutputFormat {
    JSON(".jsonl") {
        @Override
        RowEncoder rows(JobSpec job) {
            return new JsonEncoder(job.query());
        }

        @Override
        byte[] header(List<String> names) {
            return new byte[0];
        }

        @Override
        void putTexts(List<String> names, List<String> texts, TextBuffer out) {
            for (int i = 0; i < names.size(); i++) {
                out.put(i == 0 ? '{' : ',');
                JsonText.put(names.get(i), out);
                out.put(':');
                JsonText.put(texts.get(i), out);
            }
            out.put('}');
        }
    },
    CSV(".csv") {
        @Override
        RowEncoder rows(JobSpec job) {
            return new CsvEncoder(job);
        }

        @Override
        byte[] header(List<String> names) {
            return CsvText.header(names);
        }

        @Override
        void putTexts(List<String> names, List<String> texts, TextBuffer out) {
            CsvText.putAll(texts, out);
        }
    };

    private final String ending;

    OutputFormat(String ending) {
        this.ending = ending;
    }

    abstract RowEncoder rows(JobSpec job);

    /** What a file of {@link #putTexts} records begins with. */
    abstract byte[] header(List<String> names);

    /** Appends a record whose values are all text, as a reject's are. */
    abstract void putTexts(List<String> names, List<String> texts, TextBuffer out);

    static OutputFormat of(Location location) {
        String path = location instanceof Location.File file ? file.path().toLowerCase(Locale.ROOT) : "";
        return Stream.of(values())
                .filter(format -> path.endsWith(format.ending))
                .findFirst()
                .orElse(JSON);
    }

    /** How a file's format is chosen, for help. */
    public static String help() {
        return Stream.of(values())
                .filter(format -> format != JSON)
                .map(format -> ", or " + format + " if it ends in " + format.ending)
                .collect(Collectors.joining("", "JSON Lines", ""));
    }
}
