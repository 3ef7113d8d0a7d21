package dev.sash.bench.kafka;

import dev.sash.bench.load.Digest;
import dev.sash.bench.load.JsonRows;
import dev.sash.bench.load.Traffic;
import dev.sash.bench.load.Workload;
import dev.sash.bench.meter.Span;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.DoubleStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * The time from the clock passing an event to a consumer having its rolling row. It counts from the
 * moment when the record that moves the clock was due to be sent, so a stalled producer hides nothing.
 */
public final class Latency {
    private static final double WARM_UP_SECONDS = 3;
    private static final double GIVE_UP_SECONDS = 30;
    private static final int SAMPLE_ONE_IN = 8;

    private final Workload workload;
    private final double rate;
    private final long records;

    /** For each millisecond of event time, the second of the run in which the clock is due to pass it. */
    private final double[] passedAt;

    private Latency(Workload workload, double rate, double seconds) {
        this.workload = workload;
        this.rate = rate;
        this.records = (long) (rate * (WARM_UP_SECONDS + seconds));
        Traffic traffic = workload.traffic();
        DoubleStream.Builder moments = DoubleStream.builder();
        long clock = Traffic.START - 1;
        for (long index = 0; index < records; index++) {
            for (; clock < traffic.time(index) - Traffic.DISORDER; clock++) {
                moments.add(index / rate);
            }
        }
        passedAt = moments.build().toArray();
    }

    /** Returns the sampled latencies in milliseconds, sorted, at this many events a wall-clock second. */
    public static double[] measure(Relays relays, Workload workload, double rate, double seconds) throws Exception {
        Topics topics = relays.topics();
        Latency latency = new Latency(workload, rate, seconds);
        Relay.Setup setup = relays.setup(List.of(topics.create()));
        try (Output output = new Output(setup.servers(), setup.output(), false);
                Relay.Running running = new SashRelay(workload, "at-least-once").start(setup)) {
            running.pause();
            long start = System.nanoTime();
            CompletableFuture<Void> sent = CompletableFuture.runAsync(
                    () -> latency.send(topics, setup.inputs().get(0), start), task -> new Thread(task).start());
            double[] millis = latency.receive(output, start, seconds);
            sent.join();
            return millis;
        }
    }

    private void send(Topics topics, String topic, long start) {
        long index = 0;
        while (index < records) {
            long due = Math.min(records, (long) (Span.secondsSince(start) * rate));
            while (index < due) {
                topics.send(topic, workload, index++);
            }
            LockSupport.parkNanos(1_000_000);
        }
    }

    private double[] receive(Output output, long start, double seconds) {
        DoubleStream.Builder millis = DoubleStream.builder();
        Digest seen = new Digest();
        while (seen.newest() < Traffic.START + passedAt.length - Traffic.DISORDER) {
            Iterable<ConsumerRecord<byte[], byte[]>> rows = output.poll();
            double now = Span.secondsSince(start);
            if (now > WARM_UP_SECONDS + seconds + GIVE_UP_SECONDS) {
                throw new IllegalStateException("The job does not keep up with half of its top rate");
            }
            for (ConsumerRecord<byte[], byte[]> row : rows) {
                if (row.offset() % SAMPLE_ONE_IN == 0) {
                    double passed = passedAt[(int) (JsonRows.add(row.value(), seen) - Traffic.START)];
                    if (passed >= WARM_UP_SECONDS) {
                        millis.add((now - passed) * 1000);
                    }
                }
            }
        }
        return millis.build().sorted().toArray();
    }
}
