package dev.sash.io.connector.file;

import org.jspecify.annotations.Nullable;

/** Rejects on a terminal: standard error shows the first lines. If there are more, this file gets them all. */
public record ExcerptConnector(String path) implements LineConnector {
    public static final int LINES = 10;

    @Override
    public LineWriter open(byte[] header, boolean live, @Nullable FileMark restored) {
        return new ExcerptWriter(this, System.err);
    }

    @Override
    public String toString() {
        return path;
    }
}
