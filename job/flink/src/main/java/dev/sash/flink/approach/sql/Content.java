package dev.sash.flink.approach.sql;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.JoinRecord;
import org.apache.flink.table.functions.ScalarFunction;
import org.jspecify.annotations.Nullable;

/**
 * The column {@code content} of a join's sides: a record's JSON, behind {@code +NANOS:} or {@code ?NANOS:} if it has
 * nanos or unread partners. Those cannot be columns, since Flink restores no join whose input has gained one.
 */
public final class Content {
    private static final char WHOLE = '+';
    private static final char PARTIAL = '?';

    private Content() {}

    /** {@code NANOS(content)}. */
    public static final class Nanos extends ScalarFunction {
        private static final long serialVersionUID = 1;

        public int eval(String content) {
            return hasHeader(content) ? Integer.parseInt(content, 1, content.indexOf(':'), 10) : 0;
        }
    }

    static String of(JoinRecord record) {
        boolean plain = record.nanos() == 0 && !record.partnersMayBeUnread();
        String header = plain ? "" : (record.partnersMayBeUnread() ? PARTIAL : WHOLE) + (record.nanos() + ":");
        return header + record.json();
    }

    static @Nullable Utf8 json(@Nullable String content) {
        return Utf8.ofNullable(
                content != null && hasHeader(content) ? content.substring(content.indexOf(':') + 1) : content);
    }

    static boolean partnersMayBeUnread(String content) {
        return content.charAt(0) == PARTIAL;
    }

    private static boolean hasHeader(String content) {
        return content.charAt(0) == WHOLE || content.charAt(0) == PARTIAL;
    }
}
