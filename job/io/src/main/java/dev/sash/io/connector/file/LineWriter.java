package dev.sash.io.connector.file;

import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** An open {@link LineConnector}. */
public interface LineWriter extends Closeable {
    void append(byte[] lines) throws IOException;

    /** Makes the lines so far durable, and says how to come back to them, if a restore can. */
    default Optional<FileMark> mark() throws IOException {
        return Optional.empty();
    }

    /** The input has ended. */
    default void complete() throws IOException {}

    @Override
    default void close() throws IOException {}
}
