package dev.sash.flink.approach.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.spec.JoinMode;
import dev.sash.core.value.Times;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.flink.table.api.Table;
import org.apache.flink.table.api.TableEnvironment;

/**
 * A {@code .sql} resource: any number of views, then one query. Its {@code ${parameters}} take numbers and enums only,
 * so no text of a user's can become SQL.
 */
final class Script {
    private final String text;

    private Script(String text) {
        this.text = text;
    }

    static Script named(String name) {
        try (InputStream in = Objects.requireNonNull(Script.class.getResourceAsStream(name + ".sql"), name)) {
            return new Script(new String(in.readAllBytes(), UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Script number(String parameter, long value) {
        return with(parameter, "CAST(" + value + " AS BIGINT)");
    }

    /** A product, because an interval literal holds at most 999 days. */
    Script interval(String parameter, long millis) {
        return with(parameter, "(INTERVAL '0.001' SECOND * " + millis + ")");
    }

    /** For {@code TUMBLE}, which takes no expression. */
    Script intervalLiteral(String parameter, long millis) {
        Duration length = Duration.ofMillis(millis);
        return with(
                parameter,
                String.format(
                        Locale.ROOT,
                        "INTERVAL '%d %02d:%02d:%02d.%03d' DAY(%d) TO SECOND(3)",
                        length.toDays(),
                        length.toHoursPart(),
                        length.toMinutesPart(),
                        length.toSecondsPart(),
                        length.toMillisPart(),
                        Long.toString(length.toDays()).length()));
    }

    Script ttl(String parameter, long millis) {
        return with(parameter, "'" + (millis == Times.FOREVER ? 0 : millis) + "ms'");
    }

    /** A mode that writes no pairs is an outer join without them. */
    Script mode(JoinMode mode) {
        if (mode == JoinMode.ASOF) {
            throw new IllegalArgumentException("SQL has no asof join");
        }
        boolean left = mode.writesUnmatched(true);
        boolean right = mode.writesUnmatched(false);
        String side = left ? (right ? "FULL" : "LEFT") : (right ? "RIGHT" : "INNER");
        List<String> wanted = new ArrayList<>(List.of(mode.writesPairs() ? "TRUE" : "FALSE"));
        if (left) {
            wanted.add("r.content IS NULL");
        }
        if (right) {
            wanted.add("l.content IS NULL");
        }
        return with("side", side).with("wanted", String.join(" OR ", wanted));
    }

    private Script with(String parameter, String sql) {
        return new Script(text.replace("${" + parameter + "}", sql));
    }

    Table query(TableEnvironment tables) {
        List<String> statements = List.of(text.strip().split(";", 0));
        statements.subList(0, statements.size() - 1).forEach(tables::executeSql);
        return tables.sqlQuery(statements.get(statements.size() - 1));
    }
}
