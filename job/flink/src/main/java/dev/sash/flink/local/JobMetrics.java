package dev.sash.flink.local;

import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;

/** Reads the metrics of one job's {@code sash} group, summed over subtasks. They can still be read after the job has ended. */
public final class JobMetrics {
    private final Queue<Registered> registered = new ConcurrentLinkedQueue<>();

    JobMetrics() {}

    void add(String name, Metric metric, Map<String, String> variables) {
        registered.add(new Registered(name, metric, variables));
    }

    public long total(String name) {
        return named(name).mapToLong(Registered::value).sum();
    }

    public long greatest(String name) {
        return named(name).mapToLong(Registered::value).max().orElse(0);
    }

    /** The totals by a label, such as {@code input} or {@code reason}, without those that are 0. */
    public Map<String, Long> totalsBy(String name, String label) {
        return named(name)
                .filter(metric -> metric.value() != 0)
                .collect(Collectors.toMap(metric -> metric.label(label), Registered::value, Long::sum, TreeMap::new));
    }

    private Stream<Registered> named(String name) {
        return registered.stream().filter(metric -> metric.name.equals(name));
    }

    private record Registered(String name, Metric metric, Map<String, String> variables) {
        String label(String label) {
            return variables.getOrDefault("<" + label + ">", "");
        }

        long value() {
            if (metric instanceof Counter counter) {
                return counter.getCount();
            }
            return metric instanceof Gauge<?> gauge && gauge.getValue() instanceof Number number
                    ? number.longValue()
                    : 0;
        }
    }
}
