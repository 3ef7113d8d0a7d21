package dev.sash.io.decode;
import dev.sash.io.format.text.RawRecord;
import dev.sash.io.format.text.TextSyntax;
import dev.sash.io.schema.Fields;
import dev.sash.io.format.csv.CsvSyntax;
import dev.sash.io.format.json.JsonSyntax;
import dev.sash.io.schema.BadRecord;

import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.io.schema.FormatSpec.Syntax;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import org.jspecify.annotations.Nullable;

/** Turns the text of a record into an item: what files and streams have in common. */
final class RecordDecoder {
    private final InputSpec spec;
    private final TextSyntax syntax;
    private final ItemMapper mapper;

    /** The source is the input or one of its files, for messages. */
    RecordDecoder(JobSpec job, InputSpec spec, Fields fields, Syntax kind, String source) {
        this.spec = spec;
        String advice = ": write each on one line (or a file as one array), or give " + spec.option("format") + " csv";
        this.syntax = switch (kind) {
            case CSV -> new CsvSyntax(spec, fields, source);
            case JSON -> new JsonSyntax(fields.inValue(), advice);
        };
        this.mapper = new ItemMapper(job, spec, fields, syntax);
    }

    TextSyntax syntax() {
        return syntax;
    }

    /**
     * Decodes a record.
     *
     * @param origin what the item is to carry
     * @return null for a blank line, a title or a header
     * @throws BadRecord if it is a reject
     */
    @Nullable
    Item decode(RawRecord raw, @Nullable Origin origin, long wallTime) {
        requireWithinLimit(raw.isOversized());
        if (raw.isBlank()) {
            return null;
        }
        try {
            if (!syntax.read(raw)) {
                return null;
            }
        } catch (BadRecord e) {
            requireValid(raw);
            throw e;
        }
        requireWithinLimit(raw.isOversized()); // A CSV row may have taken in more lines.
        requireValid(raw);
        return mapper.item(raw, origin, wallTime);
    }

    static void requireWithinLimit(boolean oversized) {
        if (oversized) {
            throw new BadRecord(Reason.OVERSIZED, "the record is larger than 1 MiB");
        }
    }

    private void requireValid(RawRecord raw) {
        if (raw.isDamaged()) {
            throw new BadRecord(Reason.CHARSET, "the record " + notInCharset(spec));
        }
    }

    static String notInCharset(InputSpec spec) {
        return "is not valid " + spec.format().charset() + " text: give " + spec.option("charset")
                + ", such as windows-1252 or UTF-16";
    }
}
