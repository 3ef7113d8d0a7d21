package dev.sash.io.source;
import dev.sash.io.connector.kafka.KafkaRulesFetcher;
import dev.sash.io.connector.socket.SocketFetcher;
import dev.sash.io.connector.file.FileFetcher;
import dev.sash.io.connector.kafka.KafkaFetcher;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.fetch.Signal;

import dev.sash.core.record.Input;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import org.apache.flink.metrics.MetricGroup;

/** Picks a fetcher by the input's location. */
record FetcherFactory(JobSpec job) implements SplitFetcher.Factory {

    @Override
    public SplitFetcher open(InputSpec spec, Signal toReader, MetricGroup metrics) {
        if (spec.location() instanceof Location.Kafka) {
            return spec.input() == Input.RULES
                    ? new KafkaRulesFetcher(job, spec, toReader, metrics)
                    : new KafkaFetcher(job, spec, toReader);
        }
        return spec.location() instanceof Location.Socket
                ? new SocketFetcher(job, spec, toReader, metrics)
                : new FileFetcher(job, spec, toReader, metrics);
    }
}
