package dev.sash.bench.sash;

import dev.sash.api.types.Batch;
import dev.sash.bench.engine.Contender;
import dev.sash.bench.engine.Ends;
import dev.sash.bench.load.Workload;
import dev.sash.flink.approach.Approaches;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.start.FlinkSettings;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.CoreOptions;

/**
 * Sash's computation on RocksDB, as a job that reads Kafka would run it.
 *
 * @param extra the options beyond the workload's own; all others keep their defaults
 */
public record Sash(Workload workload, Rules rules, List<String> extra, int parallelism) implements Contender {
    public Sash(Workload workload) {
        this(workload, Rules.NONE, List.of(), 1);
    }

    public Sash with(Rules other) {
        return new Sash(workload, other, extra, parallelism);
    }

    public Sash with(String... options) {
        return new Sash(workload, rules, List.of(options), parallelism);
    }

    public Sash inParallel(int subtasks) {
        return new Sash(workload, rules, extra, subtasks);
    }

    @Override
    public String name() {
        return "Sash " + workload + (rules == Rules.NONE ? "" : " " + rules) + (parallelism == 1 ? "" : " parallel")
                + (extra.isEmpty() ? "" : " " + String.join(" ", extra));
    }

    @Override
    public Configuration configuration() {
        return new Configuration().set(CoreOptions.DEFAULT_PARALLELISM, parallelism);
    }

    @Override
    public void build(Ends ends) {
        JobSpec spec = spec();
        FlinkSettings.apply(ends.env(), spec);
        ends.sink(
                Approaches.compute(ends.source(new BatchFeed(workload, rules), Batch.TYPE), spec)
                        .rows(),
                BatchFeed::add);
    }

    @Override
    public long fillTime() {
        return workload.fillTime(spec().clock().grace());
    }

    /** The topics are named for the defaults that streams have. They are never opened. */
    private JobSpec spec() {
        List<String> options = new ArrayList<>(kafkaOptions(workload, "127.0.0.1:9092", workload.inputs()));
        if (rules != Rules.NONE) {
            int window = options.indexOf("--window");
            options.subList(window, window + 2).clear();
            options.addAll(List.of("--rules", "kafka:rules"));
        }
        options.addAll(extra);
        return Options.parse(options.toArray(String[]::new));
    }

    /** The options that ask a workload's question of topics, one for each of its inputs. */
    public static List<String> kafkaOptions(Workload workload, String servers, List<String> topics) {
        List<String> options = new ArrayList<>(workload.options());
        options.addAll(List.of("--kafka.servers", servers, "--max-delay", "1s"));
        for (int i = 0; i < topics.size(); i++) {
            options.addAll(List.of("--" + workload.inputs().get(i), "kafka:" + topics.get(i)));
        }
        return options;
    }
}
