package dev.sash.flink.options;

import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;
import static dev.sash.flink.options.Syntaxes.DURATION;
import static dev.sash.flink.options.Syntaxes.LENGTH;
import static dev.sash.flink.options.Syntaxes.SIGNED_DURATION;
import static dev.sash.flink.options.Syntaxes.choice;
import static dev.sash.flink.options.Syntaxes.either;
import static java.util.stream.Collectors.joining;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Labels;
import dev.sash.flink.options.Option.Syntax;
import dev.sash.flink.spec.Approach;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.Stream;

/** The options of the job as a whole. Those of each input are in {@link InputOptions}. */
final class JobOptions {
    static final long IDLE_TOPIC_MILLIS = 30_000;
    static final long IDLE_SOCKET_MILLIS = 2_000;
    static final Duration LIVE_RULES_HISTORY = Duration.ofHours(24);

    static final Option<Pipeline> PIPELINE = Option.of(
                    "--pipeline", choice(Pipeline.class), "The question that the job answers. Required.")
            .fixed();
    static final Option<Approach> APPROACH = Option.of(
                    "--approach",
                    choice(Approach.class),
                    "How Flink computes it: on Sash's own store, or by stock operators.")
            .byDefault("state")
            .fixed();
    static final Option<Emit> EMIT = Option.of(
                    "--emit",
                    choice(Emit.class),
                    "When rows are written. final: once they cannot change. arrival (rolling): at once, from what has"
                            + " arrived. change (sliding): only when the aggregates change. changelog (ttl-join):"
                            + " unmatched rows at once, taken back at the first match.")
            .byDefault("final")
            .fixed();
    static final Option<String> NAME = Option.of(
                    "--name",
                    Syntaxes.NAME,
                    "The job's name, from which its consumer group and transactional ids derive.")
            .byDefault("the pipeline and a digest of what the job reads, computes and writes");

    static final Option<Long> WINDOW = Option.of(
                    "--window", LENGTH, "The window of keys with no rule in force, or the length of a join's windows.")
            .in(ROLLING, SLIDING, WINDOW_JOIN)
            .onRestore(Restore.FIXED_WHERE_IT_GROUPS_STATE);
    static final Option<Long> MAX_WINDOW = Option.of(
                    "--max-window", LENGTH, "How much history every key keeps. A longer rule is then a reject.")
            .byDefault(
                    "the longest of --window and a rules file's windows, and at least " + LIVE_RULES_HISTORY.toHours()
                            + "h with live rules; under --approach state, more for a key whose rules need it")
            .in(ROLLING, SLIDING);
    static final Option<Long> SLIDE = Option.of("--slide", LENGTH, "The time between the ends of windows. Required.")
            .in(SLIDING)
            .fixed();
    static final Option<Long> OFFSET = Option.of(
                    "--offset", SIGNED_DURATION, "Shifts the edges of windows, which are counted from the epoch.")
            .byDefault("whole days follow --zone's calendar; other steps have an edge at midnight of its standard time")
            .in(SLIDING, WINDOW_JOIN)
            .fixed();
    static final Option<List<Aggregate>> AGGREGATES = Option.of(
                    "--aggregates",
                    Syntaxes.AGGREGATES,
                    "Any of " + Labels.ofAny(List.of(Aggregate.values())) + ". count alone needs no amount.")
            .byDefault("sum,count")
            .in(ROLLING, SLIDING)
            .onRestore(Restore.FIXED_IF_COUNT_ALONE);

    static final Option<JoinMode> JOIN_MODE = Option.of(
                    "--join-mode",
                    choice(JoinMode.class),
                    Stream.of(JoinMode.values())
                            .filter(mode -> !mode.help().isEmpty())
                            .map(mode -> " " + Labels.of(mode) + ": " + mode.help() + ".")
                            .collect(joining("", "Which rows a join writes.", "")))
            .byDefault("inner")
            .in(INTERVAL_JOIN, WINDOW_JOIN, TTL_JOIN)
            .fixed();
    static final Option<Long> LOWER = Option.of(
                    "--lower",
                    SIGNED_DURATION,
                    "The least right.time - left.time of a pair. May be negative. Required.")
            .in(INTERVAL_JOIN)
            .fixed();
    static final Option<Long> UPPER = Option.of(
                    "--upper",
                    SIGNED_DURATION,
                    "The greatest right.time - left.time of a pair. May be negative. Required.")
            .in(INTERVAL_JOIN)
            .fixed();
    static final Option<Long> TTL = Option.of(
                    "--ttl",
                    Syntaxes.TTL,
                    "How long the records of both sides are remembered, or never to keep them for good.")
            .in(TTL_JOIN)
            .fixed();

    static final Option<Boolean> TIME = Option.of(
                    "--time",
                    either("event", "processing"),
                    "Whether a record's time is in its field, or is the moment it is read.")
            .byDefault("event")
            .fixed();
    static final Option<ZoneId> ZONE = Option.of(
                    "--zone", Syntaxes.ZONE, "The zone of times that name none, and of windows with no --offset.")
            .byDefault("UTC")
            .onRestore(Restore.FIXED_WITH_THE_FILE);
    static final Option<Long> MAX_DELAY = Option.of(
                    "--max-delay", DURATION, "How far out of order a stream's records may come without being late.")
            .byDefault("5s");
    static final Option<Long> GRACE = Option.of(
                    "--grace", DURATION, "How much longer state is kept, so that late records can still be used.")
            .byDefault("1min")
            .under(Approach.STATE);
    static final Option<Long> IDLE_AFTER = Option.of(
                    "--idle-after", LENGTH, "The silence after which a partition stops holding back the others.")
            .byDefault(
                    Durations.format(IDLE_TOPIC_MILLIS) + "; " + Durations.format(IDLE_SOCKET_MILLIS) + " on a socket");
    static final Option<Boolean> QUIET_CLOCK = Option.of(
                    "--quiet-clock",
                    either("wait", "wall"),
                    "Whether a silent input's clock waits at its newest time, or runs on at the wall clock's pace.")
            .byDefault("wait");

    static final Option<OutputConnector> OUTPUT = Option.of(
                    "--output",
                    Locations.output(ConsoleConnector.OUT),
                    "Where rows go: - for standard output, a file (JSON Lines, or CSV if it ends in .csv) or kafka:TOPIC.")
            .byDefault("-");
    static final Option<OutputConnector> REJECTS = Option.of(
                    "--rejects",
                    Locations.output(ConsoleConnector.ERR),
                    "Where bad and late records go: - for standard error, a file or kafka:TOPIC.")
            .byDefault("-; beside a Kafka output, kafka:TOPIC.rejects");
    static final Option<Integer> MAX_REJECTS = Option.of(
                    "--max-rejects",
                    Syntaxes.COUNT,
                    "The job fails if a stream's first N records after a start are all bad, or if it resumes nothing and a subtask's first N"
                            + " all lack the field of --events.id.")
            .byDefault("1000");

    static final Option<String> KAFKA_SERVERS = Option.of("--kafka.servers", Locations.SERVERS, "The brokers.");
    static final Option<String> KAFKA_CONFIG = Option.of(
            "--kafka.config",
            new Syntax<>("FILE", path -> path),
            "A file of client properties, for SASL and TLS. Its content stays out of logs and Flink's web page.");
    static final Option<String> KAFKA_START = Option.of(
                    "--kafka.start",
                    new Syntax<>("earliest|latest|TIME", String::strip),
                    "Where a job with no state begins to read. Rules are always read from their beginning.")
            .byDefault("earliest");
    static final Option<Boolean> KAFKA_STOP = Option.of(
                    "--kafka.stop",
                    either("never", "latest"),
                    "With latest, a topic ends where it ended at the start, as a file does.")
            .byDefault("never");
    static final Option<Boolean> DELIVERY = Option.of(
                    "--delivery",
                    either("at-least-once", "exactly-once"),
                    "The guarantee for rows and rejects written to Kafka.")
            .byDefault("exactly-once");

    static final Option<Long> STATE_MEMORY = Option.of(
                    "--state-memory",
                    Syntaxes.SIZE,
                    "The memory that each subtask fills before it moves state to RocksDB. It changes speed, never rows.")
            .byDefault("a share of the task heap")
            .under(Approach.STATE);
    static final Option<Long> STATE_TTL = Option.of(
                    "--state-ttl",
                    LENGTH,
                    "Flink's wall-clock TTL on stored records, as a backstop. It must outlast the windows, delay and grace.")
            .byDefault("none")
            .under(Approach.STATE);

    static final Option<String> START_EMPTY_UNTIL = Option.of(
            "--start-empty-until",
            new Syntax<>("TIME", String::strip),
            "Until this wall-clock time, a cluster may start the job with no state, though it has committed rows to"
                    + " this output before.");

    private JobOptions() {}
}
