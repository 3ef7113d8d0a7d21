package dev.sash.flink.options;

import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;
import static dev.sash.flink.options.ValueTypes.DURATION;
import static dev.sash.flink.options.ValueTypes.LENGTH;
import static dev.sash.flink.options.ValueTypes.SIGNED_DURATION;
import static dev.sash.flink.options.ValueTypes.choice;
import static dev.sash.flink.options.ValueTypes.either;
import static java.util.stream.Collectors.joining;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The options of the job as a whole. Those of each input are in {@link InputOptions}. */
final class JobOptions {
    static final long IDLE_TOPIC_MILLIS = 30_000;
    static final long IDLE_SOCKET_MILLIS = 2_000;
    static final Duration LIVE_RULES_HISTORY = Duration.ofHours(24);
    static final Pipeline[] JOIN_PIPELINES = {INTERVAL_JOIN, WINDOW_JOIN, TTL_JOIN};

    /** Each declaration below adds itself. */
    static final List<Option<?>> ALL = new ArrayList<>();

    static final Option<Pipeline> PIPELINE = option(Section.JOB, "--pipeline", choice(Pipeline.class))
            .help("The question that the job answers. Required.")
            .fixed();
    static final Option<Approach> APPROACH = option(Section.JOB, "--approach", choice(Approach.class))
            .help("How Flink computes it: on Sash's own store, or by stock operators.")
            .byDefault("state")
            .fixed();
    static final Option<Emit> EMIT = option(Section.JOB, "--emit", choice(Emit.class))
            .help("When rows are written. final: once they cannot change. arrival (rolling): at once, from what has"
                    + " arrived. change (sliding): only when the aggregates change. changelog (ttl-join):"
                    + " unmatched rows at once, taken back at the first match.")
            .byDefault("final")
            .fixed();
    static final Option<String> NAME = option(Section.JOB, "--name", ValueTypes.NAME)
            .help("The job's name, from which its consumer group and transactional ids derive.")
            .byDefault("the pipeline and a digest of what the job reads, computes and writes");

    static final Option<Long> WINDOW = option(Section.WINDOWS, "--window", LENGTH)
            .help("The window of keys with no rule in force, or the length of a join's windows.")
            .in(ROLLING, SLIDING, WINDOW_JOIN)
            .onRestore(Restore.FIXED_WHERE_IT_GROUPS_STATE)
            .storedAs(job -> Durations.format(job.given().get(JobOptions.WINDOW).orElse(0L)));
    static final Option<Long> MAX_WINDOW = option(Section.WINDOWS, "--max-window", LENGTH)
            .help("How much history every key keeps. A longer rule is then a reject.")
            .byDefault(
                    "the longest of --window and a rules file's windows, and at least " + LIVE_RULES_HISTORY.toHours()
                            + "h with live rules; under --approach state, more for a key whose rules need it")
            .in(ROLLING, SLIDING);
    static final Option<Long> SLIDE = option(Section.WINDOWS, "--slide", LENGTH)
            .help("The time between the ends of windows. Required.")
            .in(SLIDING)
            .fixed();
    static final Option<Long> OFFSET = option(Section.WINDOWS, "--offset", SIGNED_DURATION)
            .help("Shifts the edges of windows, which are counted from the epoch.")
            .byDefault("whole days follow --zone's calendar; other steps have an edge at midnight of its standard time")
            .in(SLIDING, WINDOW_JOIN)
            .fixed()
            .storedAs(job -> QuerySpecs.spellOffset(job.query()));
    static final Option<List<Aggregator>> AGGREGATES = option(Section.WINDOWS, "--aggregates", ValueTypes.AGGREGATES)
            .help("Any of " + Labels.anyOf(Aggregators.labels()) + ". count alone needs no amount.")
            .byDefault("sum,count")
            .in(ROLLING, SLIDING)
            .onRestore(Restore.FIXED_IF_COUNT_ALONE)
            .storedAs(job -> job.needsAmounts() ? "with amounts" : "count alone");

    static final Option<JoinMode> JOIN_MODE = option(Section.JOINS, "--join-mode", choice(JoinMode.class))
            .help(Stream.of(JoinMode.values())
                    .filter(mode -> !mode.help().isEmpty())
                    .map(mode -> " " + Labels.of(mode) + ": " + mode.help() + ".")
                    .collect(joining("", "Which rows a join writes.", "")))
            .byDefault("inner")
            .in(JOIN_PIPELINES)
            .fixed();
    static final Option<Long> LOWER = option(Section.JOINS, "--lower", SIGNED_DURATION)
            .help("The least right.time - left.time of a pair. May be negative. Required.")
            .in(INTERVAL_JOIN)
            .fixed();
    static final Option<Long> UPPER = option(Section.JOINS, "--upper", SIGNED_DURATION)
            .help("The greatest right.time - left.time of a pair. May be negative. Required.")
            .in(INTERVAL_JOIN)
            .fixed();
    static final Option<Long> TTL = option(Section.JOINS, "--ttl", ValueTypes.TTL)
            .help("How long the records of both sides are remembered, or never to keep them for good.")
            .in(TTL_JOIN)
            .fixed()
            .storedAs(job -> null); // It is stored as each side's.

    static final Option<Boolean> TIME = option(Section.TIME, "--time", either("event", "processing"))
            .help("Whether a record's time is in its field, or is the moment it is read.")
            .byDefault("event")
            .fixed();
    static final Option<ZoneId> ZONE = option(Section.TIME, "--zone", ValueTypes.ZONE)
            .help("The zone of times that name none, and of windows with no --offset.")
            .byDefault("UTC")
            .onRestore(Restore.FIXED_WITH_THE_FILE);
    static final Option<Long> MAX_DELAY = option(Section.TIME, "--max-delay", DURATION)
            .help("How far out of order a stream's records may come without being late.")
            .byDefault("5s");
    static final Option<Long> GRACE = option(Section.TIME, "--grace", DURATION)
            .help("How much longer state is kept, so that late records can still be used.")
            .byDefault("1min")
            .under(Approach.STATE);
    static final Option<Long> IDLE_AFTER = option(Section.TIME, "--idle-after", LENGTH)
            .help("The silence after which a partition stops holding back the others.")
            .byDefault(
                    Durations.format(IDLE_TOPIC_MILLIS) + "; " + Durations.format(IDLE_SOCKET_MILLIS) + " on a socket");
    static final Option<Boolean> QUIET_CLOCK = option(Section.TIME, "--quiet-clock", either("wait", "wall"))
            .help("Whether a silent input's clock waits at its newest time, or runs on at the wall clock's pace.")
            .byDefault("wait");

    static final Option<OutputConnector> OUTPUT = option(
                    Section.OUTPUTS, "--output", Locations.output(ConsoleConnector.OUT))
            .help(
                    "Where rows go: - for standard output, a file (JSON Lines, or CSV if it ends in .csv) or kafka:TOPIC.")
            .byDefault("-");
    static final Option<OutputConnector> REJECTS = option(
                    Section.OUTPUTS, "--rejects", Locations.output(ConsoleConnector.ERR))
            .help("Where bad and late records go: - for standard error, a file or kafka:TOPIC.")
            .byDefault("-; beside a Kafka output, kafka:TOPIC.rejects");
    static final Option<Integer> MAX_REJECTS = option(Section.OUTPUTS, "--max-rejects", ValueTypes.COUNT)
            .help(
                    "The job fails if a stream's first N records after a start are all bad, or if it resumes nothing and a subtask's first N"
                            + " all lack the field of --events.id.")
            .byDefault("1000");

    static final Option<String> KAFKA_SERVERS =
            option(Section.KAFKA, "--kafka.servers", Locations.SERVERS).help("The brokers.");
    static final Option<String> KAFKA_CONFIG = option(
                    Section.KAFKA, "--kafka.config", new ValueType<>("FILE", path -> path))
            .help("A file of client properties, for SASL and TLS. Its content stays out of logs and Flink's web page.");
    static final Option<String> KAFKA_START = option(
                    Section.KAFKA, "--kafka.start", new ValueType<>("earliest|latest|TIME", String::strip))
            .help("Where a job with no state begins to read. Rules are always read from their beginning.")
            .byDefault("earliest");
    static final Option<Boolean> KAFKA_STOP = option(Section.KAFKA, "--kafka.stop", either("never", "latest"))
            .help("With latest, a topic ends where it ended at the start, as a file does.")
            .byDefault("never");
    static final Option<Boolean> DELIVERY = option(Section.KAFKA, "--delivery", either("at-least-once", "exactly-once"))
            .help("The guarantee for rows and rejects written to Kafka.")
            .byDefault("exactly-once");

    static final Option<Long> STATE_MEMORY = option(Section.STATE, "--state-memory", ValueTypes.SIZE)
            .help("The memory that each subtask fills before it moves state to RocksDB. It changes speed, never rows.")
            .byDefault("a share of the task heap")
            .under(Approach.STATE);
    static final Option<Long> STATE_TTL = option(Section.STATE, "--state-ttl", LENGTH)
            .help(
                    "Flink's wall-clock TTL on stored records, as a backstop. It must outlast the windows, delay and grace.")
            .byDefault("none")
            .under(Approach.STATE);

    static final Option<String> START_EMPTY_UNTIL = option(
                    Section.STATE, "--start-empty-until", new ValueType<>("TIME", String::strip))
            .help(
                    "Until this wall-clock time, a cluster may start the job with no state, though it has committed rows to"
                            + " this output before.");

    private JobOptions() {}

    private static <T> Option<T> option(Section section, String name, ValueType<T> type) {
        Option<T> option = new Option<>(section, name, type);
        ALL.add(option);
        return option;
    }
}
