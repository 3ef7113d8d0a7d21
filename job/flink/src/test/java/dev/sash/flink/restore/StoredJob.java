package dev.sash.flink.restore;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.expr.Conditions;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Rule;
import dev.sash.core.value.Amount;
import dev.sash.flink.testing.Workload;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The jobs whose snapshots are in the repository. A snapshot was taken part of the way through its job's records, so
 * neither those nor the options may change.
 *
 * @param query the options that say what to compute
 * @param unread how many of the records follow the snapshot; 0 where the snapshot itself says so
 * @param writtenWith options of the run that took the snapshot alone
 * @param oldDefault options that the writing run did not give, since they were its release's defaults
 */
public record StoredJob(
        String name,
        Kind kind,
        String query,
        Supplier<List<Keyed>> records,
        int unread,
        String writtenWith,
        List<String> oldDefault) {

    /** How the snapshot was taken. */
    public enum Kind {
        /** A canonical savepoint of a job from Kafka to Kafka. */
        SAVEPOINT,
        /** The same, after a checkpoint and some more records, so that the logs hold changes. */
        AFTER_CHECKPOINT,
        /** A savepoint of the state operator alone, with events that have overtaken the rules. */
        HELD_EVENTS,
        /** A savepoint of a job from files to a file. */
        FILES,
        /** An incremental checkpoint in RocksDB's own format, whose transaction is not yet committed. */
        OPEN_TRANSACTION
    }

    static final Path FOLDER = Path.of("src/test/resources/savepoints").toAbsolutePath();
    static final String METADATA = "_metadata";
    static final String TOPIC_IDS = "topic-ids.txt";
    static final String ROWS_BEFORE = "rows.jsonl";

    /** Stands in a snapshot for the path of its output file, which has the same length. */
    static final String OUTPUT_PATH = "OUTPUT" + "_".repeat(114);

    private static final long START = 1_600_000_000_000L;
    private static final long SECOND = 1000;
    private static final String ROLLING = "rolling --window 12s --max-window 1min --aggregates sum,count,min,max";
    private static final String SLIDING = "sliding --window 12s --max-window 1min --slide 5s";
    private static final String INTERVAL = "interval-join --join-mode full --lower -4s --upper 6s";
    private static final String WINDOW = "window-join --join-mode full --window 14s";
    private static final String TTL = "ttl-join --join-mode full --ttl 5s";
    private static final String WITH_IDS =
            "rolling --window 6s --max-window 15s --grace 1s --events.id id --events.keep n";
    private static final String CHANGES = SLIDING + " --emit change --aggregates sum,count,min,max";
    private static final String SQL = " --approach sql";
    private static final String DATASTREAM = " --approach datastream";

    static final List<StoredJob> ALL = List.of(
            of("rolling", ROLLING).spilling("200b"),
            of("sliding", SLIDING).spilling("200b"),
            of("interval-join", INTERVAL).spilling("200b"),
            of("window-join", WINDOW).spilling("200b"),
            of("ttl-join", TTL).spilling("200b"),
            of("rolling-logs", WITH_IDS).with(Kind.AFTER_CHECKPOINT, StoredJob::withIds, 24),
            of("rolling-ids-spilled", WITH_IDS)
                    .with(Kind.SAVEPOINT, StoredJob::withIds, 24)
                    .spilling("200b"),
            of("sliding-change-logs", CHANGES).with(Kind.AFTER_CHECKPOINT, StoredJob::withHotKey, 24),
            of("sliding-change-spilled", CHANGES)
                    .with(Kind.SAVEPOINT, StoredJob::withHotKey, 24)
                    .spilling("200b"),
            of("interval-join-logs", "interval-join --join-mode asof --lower -30s --upper 0s --grace 5s")
                    .with(Kind.AFTER_CHECKPOINT, StoredJob::withBusyRightSide, 24),
            of("window-join-logs", WINDOW).with(Kind.AFTER_CHECKPOINT, () -> sides(SECOND), 24),
            of("ttl-join-logs", "ttl-join --join-mode full --ttl 15s")
                    .with(Kind.AFTER_CHECKPOINT, () -> sides(SECOND), 24),
            of("held-events", ROLLING + " --emit arrival").with(Kind.HELD_EVENTS, () -> events(SECOND), 3),
            of("open-transaction", SLIDING).with(Kind.OPEN_TRANSACTION, () -> events(SECOND), 24),
            of("files", "rolling --max-window 6s")
                    .with(Kind.FILES, () -> longFile(0), 0)
                    .spilling("200b")
                    .thenByDefault(" --events.time-format epoch-ms", " --rules.time-format epoch-ms"),
            of("sliding-zone", "sliding --window 2d --slide 1d --zone Europe/Berlin --offset 23h")
                    .with(Kind.SAVEPOINT, () -> events(5 * 3600 * SECOND).subList(3, 51), 24)
                    .thenByDefault(" --offset 23h"),
            of("rolling-sql", ROLLING + SQL),
            of("sliding-sql", SLIDING + SQL),
            of("interval-join-sql", INTERVAL + SQL),
            of("window-join-sql", WINDOW + SQL),
            of("ttl-join-sql", "ttl-join --ttl never --time processing --emit changelog" + SQL),
            of("sliding-datastream", SLIDING + DATASTREAM),
            of("interval-join-datastream", "interval-join --lower -4s --upper 6s" + DATASTREAM),
            of("window-join-datastream", WINDOW + DATASTREAM));

    static StoredJob named(String name) {
        return ALL.stream().filter(job -> job.name.equals(name)).findFirst().orElseThrow();
    }

    Workload workload() {
        return new Workload("--pipeline " + query, records.get());
    }

    Path folder(int version) {
        return FOLDER.resolve("v" + version).resolve(name);
    }

    /** The output topic, and the start of the input topics' names. */
    String stem(int version) {
        return "stored-v" + version + "-" + name;
    }

    /** The options as the writing run had them. */
    String withoutOldDefault(String options) {
        return oldDefault.stream().reduce(options, (rest, option) -> rest.replace(option, ""));
    }

    /** Fills the path of an output file in that folder to the length of {@link #OUTPUT_PATH}. */
    static Path outputIn(Path folder) {
        int room = OUTPUT_PATH.length() - folder.resolve("x").toString().length();
        return folder.resolve("x".repeat(room + 1));
    }

    @Override
    public String toString() {
        return name;
    }

    private static StoredJob of(String name, String query) {
        Supplier<List<Keyed>> records = () -> query.contains("-join") ? sides(SECOND) : events(SECOND);
        return new StoredJob(name, Kind.SAVEPOINT, query, records, 24, "", List.of());
    }

    private StoredJob with(Kind other, Supplier<List<Keyed>> otherRecords, int otherUnread) {
        return new StoredJob(name, other, query, otherRecords, otherUnread, writtenWith, oldDefault);
    }

    private StoredJob spilling(String memory) {
        return new StoredJob(name, kind, query, records, unread, " --state-memory " + memory, oldDefault);
    }

    private StoredJob thenByDefault(String... options) {
        return new StoredJob(name, kind, query, records, unread, writtenWith, List.of(options));
    }

    private static List<Keyed> events(long step) {
        List<Keyed> records = new ArrayList<>(List.of(
                new Rule("k0", Rule.UNTIMED, 20_000),
                new Rule("k1", START + 10_000, 3_000),
                new Rule("k1", START + 30_000, 60_000)));
        for (int i = 0; i < 48; i++) {
            records.add(new Event("k" + i * i % 7, START + step * i, amount(i)));
        }
        return records;
    }

    private static List<Keyed> sides(long step) {
        List<Keyed> records = new ArrayList<>();
        for (int i = 0; i < 48; i++) {
            Input side = i % 2 == 0 ? Input.LEFT : Input.RIGHT;
            records.add(new JoinRecord(side, "k" + i * i % 7, START + step * i, numbered(i), null));
        }
        return records;
    }

    /** Every eighth event repeats an id of its key and partition. */
    private static List<Keyed> withIds() {
        List<Keyed> records = new ArrayList<>(List.of(
                rule(Rule.EVERY_KEY, "all", 9_000, ""),
                rule("k0", "large", 15_000, "sum > 9 and count >= 2"),
                new Rule("k1", START + 80_000, 14_000)));
        for (int i = 0; i < 96; i++) {
            String id = "id" + (i % 8 == 5 ? i - 12 : i);
            records.add(new Event("k" + i % 4, START + SECOND * i, amount(i), numbered(i), id, null));
        }
        return records;
    }

    /** The hot key's tree has three levels. No key stops meeting the condition before the snapshot. */
    private static List<Keyed> withHotKey() {
        List<Keyed> records = events(SECOND);
        records.add(0, rule(Rule.EVERY_KEY, "busy", 60_000, "count >= 3"));
        records.add(1, rule("hot", "", 40_000, ""));
        for (int i = 0; i < 2400; i++) {
            records.add(5 + i, new Event("hot", START - 12_000 + 5L * i, amount(i)));
        }
        return records;
    }

    private static List<Keyed> withBusyRightSide() {
        List<Keyed> records = sides(SECOND);
        for (int i = 0; i < 150; i++) {
            records.add(i, new JoinRecord(Input.RIGHT, "busy", START - 1500 + 10L * i, numbered(100 + i), null));
        }
        records.add(records.size() - 20, new JoinRecord(Input.LEFT, "busy", START + 28_000, numbered(99), null));
        records.add(records.size() - 20, new JoinRecord(Input.LEFT, "busy", START + 28_500, numbered(98), null));
        return records;
    }

    /** Long enough to be stopped in the middle, with few rows. */
    public static List<Keyed> longFile(long start) {
        List<Keyed> records = new ArrayList<>(List.of(rule(Rule.EVERY_KEY, "large", 6_000, "sum > 9")));
        for (int i = 0; i < 40_000; i++) {
            Amount amount = Amount.of(BigDecimal.valueOf(i % 199 == 0 ? 900 : 1, 2));
            records.add(new Event("k" + i % 250, start + 20L * i, amount));
        }
        return records;
    }

    private static Rule rule(String key, String name, long window, String when) {
        return new Rule(
                key, name, Rule.UNTIMED, window, when.isEmpty() ? List.of() : Conditions.thresholds(when), null);
    }

    private static Amount amount(int i) {
        return Amount.of(BigDecimal.valueOf(i * 37 % 101 - 20, 1));
    }

    private static Utf8 numbered(int i) {
        return Utf8.of("{\"n\":" + i + "}");
    }
}
