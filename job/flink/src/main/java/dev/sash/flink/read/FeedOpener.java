package dev.sash.flink.read;

import dev.sash.core.item.Input;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import org.apache.flink.metrics.MetricGroup;

/** Picks a feed by the input's location. */
record FeedOpener(JobSpec job) implements Feed.Opener {

    @Override
    public Feed open(InputSpec spec, Signal toReader, MetricGroup metrics) {
        if (spec.location() instanceof Location.Kafka) {
            return spec.input() == Input.RULES
                    ? new KafkaRulesFeed(job, spec, toReader, metrics)
                    : new KafkaFeed(job, spec, toReader);
        }
        return spec.location() instanceof Location.Socket
                ? new SocketFeed(job, spec, toReader, metrics)
                : new FileFeed(job, spec, toReader, metrics);
    }
}
