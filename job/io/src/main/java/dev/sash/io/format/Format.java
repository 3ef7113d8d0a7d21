package dev.sash.io.format;

import dev.sash.core.record.Origin;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Fields;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;

/** Reads bytes into the {@link Fields} of a schema. Each is a service of this interface, and holds no state. */
public interface Format {
    /** The value of {@code --X.format}. Fingerprints hold it, so it never changes. */
    String name();

    /** The endings that choose it for a file, in lower case. */
    List<String> extensions();

    /** Whether its records are rows of delimited columns. */
    default boolean hasColumns() {
        return false;
    }

    MessageReader messageReader(Fields fields);

    /** The source is the file's name, for messages. The caller closes the stream. */
    FileReader fileReader(Fields fields, String source, InputStream content) throws IOException;

    /** Reads a stream's messages or lines, one at a time. */
    interface MessageReader {
        /**
         * Sets or clears each of {@link Fields#inValue}.
         *
         * @return false if the message is no record, as a header is not
         * @throws BadRecord if it is a reject
         */
        boolean read(byte[] message);

        RecordView record();
    }

    /** Reads the records of one file. */
    interface FileReader {
        /**
         * Sets or clears each of {@link Fields#inValue} for the next record.
         *
         * @return false at the end of the file
         * @throws BadRecord if that record is a reject. The next call goes on behind it
         */
        boolean next() throws IOException;

        RecordView record();

        /** Of the last record, good or bad. */
        Origin origin();

        /** What a reject's message adds about how far that record reaches. */
        default String extent() {
            return "";
        }
    }
}
