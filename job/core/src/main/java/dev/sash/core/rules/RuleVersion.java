package dev.sash.core.rules;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.expr.Threshold;
import dev.sash.core.record.Rule;
import java.util.List;

/** What is kept of a {@link Rule}. */
public record RuleVersion(String name, long time, long window, List<Threshold> when) {
    static RuleVersion of(Rule rule) {
        return new RuleVersion(rule.name(), rule.time(), rule.window(), rule.when());
    }

    public static RuleVersion unnamed(long window) {
        return new RuleVersion(Rule.UNNAMED, Rule.UNTIMED, window, List.of());
    }

    boolean isEnd() {
        return window == Rule.ENDED;
    }

    public void writeTo(ByteWriter out) {
        out.writeString(name);
        out.writeLong(time);
        out.writeCount(window);
        Threshold.writeAll(when, out);
    }

    public static RuleVersion readFrom(ByteReader in) {
        return new RuleVersion(in.readString(), in.readLong(), in.readCount(), Threshold.readAll(in));
    }
}
