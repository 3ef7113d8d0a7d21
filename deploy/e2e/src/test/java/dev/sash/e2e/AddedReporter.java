package dev.sash.e2e;

import java.util.List;
import java.util.Map;
import org.apache.kafka.common.metrics.KafkaMetric;
import org.apache.kafka.common.metrics.MetricsReporter;

/** Stands for a login module: a class outside the job jar that the Kafka client loads, and that needs that client. */
public final class AddedReporter implements MetricsReporter {
    static final String GREETING = "sash.test.greeting";

    @Override
    public void configure(Map<String, ?> settings) {
        System.out.println("AddedReporter says " + System.getProperty(GREETING));
    }

    @Override
    public void init(List<KafkaMetric> metrics) {}

    @Override
    public void metricChange(KafkaMetric metric) {}

    @Override
    public void metricRemoval(KafkaMetric metric) {}

    @Override
    public void close() {}
}
