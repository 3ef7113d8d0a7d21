package dev.sash.io.source;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.Job;
import dev.sash.core.Seeds;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.clock.Clock;
import dev.sash.core.model.Model;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.value.Amount;
import dev.sash.core.value.Times;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Split;
import dev.sash.io.testing.Specs;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.Tag;

/**
 * Readers, the clock and a computation, with default options, over ten simulated minutes. Partitions fall silent, wake
 * unevenly after an outage, lag behind their broker, and carry stray times.
 */
class ClockPropertyTest {
    private static final long SECOND = 1000;
    private static final long STEP = 500;
    private static final long LENGTH = 600 * SECOND;
    private static final long MAX_DELAY = 5 * SECOND;
    private static final int PARTITIONS = 3;

    /** A wake's wait, one record's wait to be confirmed, an idle wait, and the longest lag. */
    private static final long LONGEST_WAIT = (3 * 30 + 10 + 2) * SECOND;

    private static final List<IoSpec> JOBS = List.of(
            job(Specs.windows(20 * SECOND, 10 * SECOND), Specs.EVENT_TIME, Input.EVENTS),
            job(Specs.windows(20 * SECOND, 0), Specs.EVENT_TIME, Input.EVENTS),
            job(
                    new JoinSpec.Interval(JoinMode.FULL, -5 * SECOND, 20 * SECOND),
                    new ClockSpec(false, MAX_DELAY, 0, false),
                    Input.LEFT,
                    Input.RIGHT),
            job(new JoinSpec.Window(JoinMode.ANTI, 20 * SECOND, 0, null), Specs.EVENT_TIME, Input.LEFT, Input.RIGHT));

    /** Times are counted from the start of the run. */
    private record Message(Keyed record, long writtenAt, long readAt, boolean stray) {}

    private record Topic(Input input, List<List<Message>> partitions) {}

    @Property(seed = "1", tries = 150, shrinking = ShrinkingMode.OFF)
    void noRowIsWrongAndTheClockKeepsMoving(@ForAll long seed) {
        Random random = new Random(seed);
        IoSpec spec = JOBS.get(random.nextInt(JOBS.size()));
        List<Input> inputs = spec.inputs().stream().map(InputSpec::input).toList();
        List<ReaderRig> readers = readers(spec, inputs, 1 + random.nextInt(3));
        long start = readers.get(0).wall;
        long timesFrom = start - (random.nextBoolean() ? 0 : 3600 * SECOND);
        List<Topic> topics =
                inputs.stream().map(input -> topic(input, timesFrom, random)).toList();
        Clock clock = new Clock(spec.clock(), inputs, Times.START);
        Job job = new Job(spec.query(), spec.clock()).rulesRead();
        Map<Input, Long> reached = new EnumMap<>(Input.class);

        for (long now = 0; now < LENGTH + 2 * LONGEST_WAIT; now += STEP) {
            for (int reader = 0; reader < readers.size(); reader++) {
                ReaderRig rig = readers.get(reader);
                rig.wall = start + now;
                for (Topic topic : topics) {
                    for (int partition = reader; partition < PARTITIONS; partition += readers.size()) {
                        fetch(
                                rig.writer(topic.input.label() + "-" + partition),
                                topic.partitions.get(partition),
                                start,
                                now);
                    }
                }
                for (Item item : rig.poll()) {
                    if (item instanceof InputProgress progress) {
                        clock.observe(progress, rig.wall);
                        job.advance(clock.time());
                    } else {
                        job.send(item);
                    }
                }
            }
            // An input's own time goes back for a moment when an idle partition wakes. The job's clock does not.
            inputs.forEach(input -> reached.merge(input, clock.timeOf(input), Math::max));
            if (now % (10 * SECOND) == 0) {
                long leastDue = Times.END;
                for (Topic topic : topics) {
                    long due = newestReadBy(topic, now - LONGEST_WAIT) - 2 * MAX_DELAY;
                    assertThat(reached.get(topic.input))
                            .as("the time of %s after %d ms", topic.input, now)
                            .isGreaterThanOrEqualTo(due);
                    leastDue = Math.min(leastDue, due);
                }
                assertThat(clock.time()).as("the clock after %d ms", now).isGreaterThanOrEqualTo(leastDue);
            }
        }

        List<Keyed> records = topics.stream()
                .flatMap(topic -> topic.partitions.stream().flatMap(List::stream))
                .map(Message::record)
                .toList();
        assertThat(job.rejects).isEmpty();
        assertThat(job.advance(Times.END).takeLines())
                .isEqualTo(Model.describe(spec.query(), Model.rows(spec.query(), records)));
    }

    @Tag("slow")
    @Property(tries = 1)
    void withASeedOfItsOwn() {
        new Random(Seeds.fresh()).longs(200).forEach(this::noRowIsWrongAndTheClockKeepsMoving);
    }

    private static IoSpec job(QuerySpec query, ClockSpec clock, Input... inputs) {
        return Specs.job(query, clock, 1000, "localhost:1", inputs);
    }

    private static List<ReaderRig> readers(IoSpec spec, List<Input> inputs, int count) {
        List<ReaderRig> readers = new ArrayList<>();
        for (int reader = 0; reader < count; reader++) {
            List<Split> splits = new ArrayList<>();
            for (int partition = reader; partition < PARTITIONS; partition += count) {
                for (Input input : inputs) {
                    splits.add(ReaderRig.partition(input, partition));
                }
            }
            readers.add(new ReaderRig(spec, splits, reader, PARTITIONS));
        }
        return readers;
    }

    /** Some partitions are busy, some sparse and some dead. An outage holds back all that happens in it. */
    private static Topic topic(Input input, long timesFrom, Random random) {
        long outageFrom = random.nextLong(LENGTH / 2);
        long outageTo = outageFrom + 50 * SECOND + random.nextLong(LENGTH / 3);
        List<List<Message>> partitions = IntStream.range(0, PARTITIONS)
                .mapToObj(partition -> {
                    long meanGap = List.of(SECOND, 4 * SECOND, 20 * SECOND, 50 * SECOND, 10 * LENGTH)
                            .get(random.nextInt(5));
                    long wakesAt = outageTo + random.nextLong(25 * SECOND);
                    List<Message> messages = new ArrayList<>();
                    for (long at = random.nextLong(2 * meanGap); at < LENGTH; at += 1 + random.nextLong(2 * meanGap)) {
                        long writtenAt = at >= outageFrom ? Math.max(at, wakesAt) : at;
                        writtenAt += at >= outageFrom && at < wakesAt ? 0 : random.nextLong(MAX_DELAY - 2 * STEP);
                        messages.add(new Message(record(input, timesFrom + at, random), writtenAt, writtenAt, false));
                    }
                    messages.sort(Comparator.comparingLong(Message::writtenAt));
                    return withLagAndStrays(messages, outageFrom, random);
                })
                .toList();
        return new Topic(input, partitions);
    }

    private static List<Message> withLagAndStrays(List<Message> messages, long outageFrom, Random random) {
        List<Message> all = new ArrayList<>();
        long readAt = 0;
        for (int i = 0; i < messages.size(); i++) {
            Keyed record = messages.get(i).record;
            long writtenAt = messages.get(i).writtenAt;
            readAt = Math.max(readAt, writtenAt + (random.nextInt(20) == 0 ? random.nextLong(10 * SECOND) : 0));
            // A stray time is capped by its Kafka timestamp, and just before an outage that would be its input's
            // newest.
            if (i % 4 == 0 && random.nextInt(5) == 0 && Math.abs(writtenAt - outageFrom) > MAX_DELAY) {
                long time = record.time() + 7200 * SECOND;
                all.add(new Message(record(record.input(), time, random), writtenAt, readAt, true));
            }
            all.add(new Message(record, writtenAt, readAt, false));
        }
        return all;
    }

    private static Keyed record(Input input, long time, Random random) {
        String key = "k" + random.nextInt(6);
        return input == Input.EVENTS
                ? new Event(key, time, new Amount(random.nextInt(100), 0))
                : new JoinRecord(input, key, time, Utf8.of("{\"n\":" + random.nextInt() + "}"), null);
    }

    private static void fetch(HandoverWriter writer, List<Message> messages, long start, long now) {
        for (int at = (int) writer.position(); at < messages.size() && messages.get(at).readAt <= now; at++) {
            writer.add(messages.get(at).record, at, start + messages.get(at).writtenAt);
        }
        writer.flush();
        int end = (int) writer.position();
        while (end < messages.size() && messages.get(end).writtenAt <= now) {
            end++;
        }
        writer.handover().setEnd(end, start + now);
        writer.handover().setDrained(end == writer.position());
    }

    private static long newestReadBy(Topic topic, long now) {
        return topic.partitions.stream()
                .flatMap(List::stream)
                .filter(message -> !message.stray && message.readAt <= now)
                .mapToLong(message -> message.record.time())
                .reduce(Times.START, Math::max);
    }
}
