package dev.sash.io.connector.file;

import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** {@code -} as an output. */
public enum ConsoleConnector implements LineConnector {
    OUT,
    ERR;

    @Override
    public LineWriter open(byte[] header, boolean live, @Nullable FileMark restored) {
        return lines -> {
            PrintStream stream = this == OUT ? System.out : System.err;
            stream.write(lines, 0, lines.length);
            if (stream.checkError()) {
                throw new ConsoleException(this);
            }
        };
    }

    @Override
    public String toString() {
        return this == OUT ? "standard output" : "standard error";
    }
}
