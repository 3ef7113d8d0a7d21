package dev.sash.io.connector.socket;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Cuts bytes into lines as they arrive. A line keeps only its first {@code limit} bytes, and loses its LF. */
final class LineSplitter {
    private final int limit;
    private final Consumer<byte[]> lines;
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();

    LineSplitter(int limit, Consumer<byte[]> lines) {
        this.limit = limit;
        this.lines = lines;
    }

    void accept(byte[] bytes, int length) {
        int start = 0;
        for (int i = 0; i < length; i++) {
            if (bytes[i] == '\n') {
                append(bytes, start, i);
                endLine();
                start = i + 1;
            }
        }
        append(bytes, start, length);
    }

    /** Hands on a last line that has no line end. */
    void finish() {
        if (line.size() > 0) {
            endLine();
        }
    }

    private void append(byte[] bytes, int from, int to) {
        line.write(bytes, from, Math.min(to - from, limit - line.size()));
    }

    private void endLine() {
        lines.accept(line.toByteArray());
        line.reset();
    }
}
