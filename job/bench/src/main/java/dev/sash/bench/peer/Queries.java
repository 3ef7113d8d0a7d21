package dev.sash.bench.peer;

import dev.sash.bench.load.Workload;

/**
 * Each pipeline in Flink SQL, over {@code events}, or {@code lefts} and {@code rights}, with the
 * columns {@code k}, {@code v} and {@code ts}. Totals come out as {@code k, ts, v, total, n} (a sliding row's {@code ts} is its end),
 * and pairs as {@code k, left_ts, left_v, right_ts, right_v}.
 */
final class Queries {
    private static final String ROLLING = """
            SELECT k, ts, v, SUM(v) OVER w AS total, COUNT(*) OVER w AS n
            FROM events
            WINDOW w AS (PARTITION BY k ORDER BY %s RANGE BETWEEN %s PRECEDING AND CURRENT ROW)""";

    private static final String PAIRS = "SELECT l.k, %s AS left_ts, l.v AS left_v, %s AS right_ts, r.v AS right_v\n";

    private static final String INTERVAL_JOIN = """
            FROM lefts l JOIN rights r
            ON l.k = r.k AND r.%1$s BETWEEN l.%1$s - %2$s AND l.%1$s + %3$s""";

    private static final String REGULAR_JOIN = "FROM lefts l JOIN rights r ON l.k = r.k";

    private Queries() {}

    /** Takes the expression for a side's time in a pair, with {@code %s} for the side */
    static String of(Workload workload, String sideTime) {
        String pairs = PAIRS.formatted(sideTime.formatted("l"), sideTime.formatted("r"));
        return switch (workload.pipeline()) {
            case ROLLING -> ROLLING.formatted("ts", interval(workload.window()));
            case SLIDING -> """
                    SELECT k, window_end AS ts, CAST(0 AS BIGINT) AS v, SUM(v) AS total, COUNT(*) AS n
                    FROM TABLE(HOP(TABLE events, DESCRIPTOR(ts), %s, %s))
                    GROUP BY k, window_start, window_end""".formatted(interval(workload.slide()), interval(workload.window()));
            case INTERVAL_JOIN ->
                pairs + INTERVAL_JOIN.formatted("ts", interval(-workload.lower()), interval(workload.upper()));
            case WINDOW_JOIN -> pairs + """
                    FROM (SELECT * FROM TABLE(TUMBLE(TABLE lefts, DESCRIPTOR(ts), %1$s))) l
                    JOIN (SELECT * FROM TABLE(TUMBLE(TABLE rights, DESCRIPTOR(ts), %1$s))) r
                    ON l.k = r.k AND l.window_start = r.window_start AND l.window_end = r.window_end""".formatted(interval(workload.window()));
            case TTL_JOIN -> pairs + REGULAR_JOIN;
        };
    }

    /** For tables that also have the time as a number, {@code millis}. Batch mode needs no time attribute. */
    static String inBatchMode(Workload workload) {
        return switch (workload.pipeline()) {
            case ROLLING -> ROLLING.formatted("millis", workload.window());
            case INTERVAL_JOIN ->
                PAIRS.formatted("l.millis", "r.millis")
                        + INTERVAL_JOIN.formatted("millis", -workload.lower(), workload.upper());
            // In batch mode only this older spelling sums each slide once; the other copies a row to each window.
            case SLIDING -> """
                    SELECT k, HOP_END(ts, %1$s, %2$s) AS ts, SUM(v) AS total, COUNT(*) AS n
                    FROM events
                    GROUP BY k, HOP(ts, %1$s, %2$s)""".formatted(interval(workload.slide()), interval(workload.window()));
            case WINDOW_JOIN, TTL_JOIN -> of(workload, "%s.millis");
        };
    }

    /** The table of one of {@link Workload#inputs}. */
    static String table(String input) {
        return input.equals("events") ? input : input + "s";
    }

    static String interval(long millis) {
        return "INTERVAL '" + millis / 1000 + "' SECOND";
    }
}
