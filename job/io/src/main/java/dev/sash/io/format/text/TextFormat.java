package dev.sash.io.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.io.format.Format;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.util.function.BooleanSupplier;

/** A format of text. It decodes the charset, cuts a file into lines, and leaves each record to a {@link TextSyntax}. */
public abstract class TextFormat implements Format {
    protected TextFormat() {}

    /** The source is the input or one of its files, for messages. */
    protected abstract TextSyntax syntax(Fields fields, String source);

    /** What moves a file's text to its next record, and says whether there is one. */
    protected BooleanSupplier framer(FileText text) {
        return text::nextLine;
    }

    @Override
    public final MessageReader messageReader(Fields fields) {
        Schema schema = fields.schema;
        return new TextMessageReader(
                schema,
                syntax(fields, schema.location()),
                new MessageText(schema.format().charset()));
    }

    @Override
    public final FileReader fileReader(Fields fields, String source, InputStream content) {
        FileText text = new FileText(new InputStreamReader(
                content, RawRecord.markingDecoder(fields.schema.format().charset())));
        return new TextFileReader(fields.schema, syntax(fields, source), text, framer(text), source);
    }

    public static String notInCharset(Schema schema) {
        return "is not valid " + schema.format().charset() + " text: give " + schema.option("charset")
                + ", such as windows-1252 or UTF-16";
    }

    /** A fault of the charset is reported before one of the syntax, which it may have caused. */
    private static boolean parse(Schema schema, TextSyntax syntax, RawRecord raw) {
        BadRecord.requireWithinLimit(raw.isOversized());
        try {
            if (raw.isBlank() || !syntax.read(raw)) {
                return false;
            }
        } catch (BadRecord e) {
            requireValid(schema, raw);
            throw e;
        }
        BadRecord.requireWithinLimit(raw.isOversized()); // A CSV row may have taken in more lines.
        requireValid(schema, raw);
        return true;
    }

    private static void requireValid(Schema schema, RawRecord raw) {
        if (raw.isDamaged()) {
            throw new BadRecord(Reason.CHARSET, "the record " + notInCharset(schema));
        }
    }

    private record TextMessageReader(Schema schema, TextSyntax record, MessageText text) implements MessageReader {
        @Override
        public boolean read(byte[] message) {
            text.load(message);
            text.trim();
            return parse(schema, record, text);
        }
    }

    private record TextFileReader(
            Schema schema, TextSyntax record, FileText text, BooleanSupplier framer, String source)
            implements FileReader {
        @Override
        public boolean next() {
            while (framer.getAsBoolean()) {
                if (parse(schema, record, text)) {
                    return true;
                }
            }
            record.finish();
            return false;
        }

        @Override
        public Origin origin() {
            return Origin.line(source, text.firstLine(), text.head().getBytes(UTF_8));
        }

        @Override
        public String extent() {
            return text.lastLine() > text.firstLine() + 1 ? " (it runs to line " + text.lastLine() + ")" : "";
        }
    }
}
