package dev.sash.core.window;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.rules.RuleBook;

/**
 * What a restore needs of a subtask, besides its keys and its {@link Retention}.
 *
 * @param window with {@code maxWindow}, the defaults under which its timers were set
 */
record WindowSummary(
        long window, long maxWindow, long edition, boolean timersAreStale, boolean holdsEvents, RuleBook everyKey) {
    void writeTo(ByteWriter out) {
        out.writeCount(window);
        out.writeCount(maxWindow);
        out.writeLong(edition);
        out.writeBoolean(timersAreStale);
        out.writeBoolean(holdsEvents);
        everyKey.writeTo(out);
    }

    static WindowSummary readFrom(ByteReader in) {
        return new WindowSummary(
                in.readCount(),
                in.readCount(),
                in.readLong(),
                in.readBoolean(),
                in.readBoolean(),
                RuleBook.readFrom(in));
    }
}
