package dev.sash.core.rules;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Rule;
import java.util.List;

/** What is kept of a {@link Rule}. */
public record Version(String name, long time, long window, List<Threshold> when) {
    static Version of(Rule rule) {
        return new Version(rule.name(), rule.time(), rule.window(), rule.when());
    }

    boolean isEnd() {
        return window == Rule.ENDED;
    }

    public boolean needsExtremes() {
        return !when.isEmpty()
                && when.stream().anyMatch(term -> term.aggregate().needsExtremes());
    }

    public void writeTo(ByteWriter out) {
        out.writeString(name);
        out.writeLong(time);
        out.writeCount(window);
        Threshold.writeAll(when, out);
    }

    public static Version readFrom(ByteReader in) {
        return new Version(in.readString(), in.readLong(), in.readCount(), Threshold.readAll(in));
    }
}
