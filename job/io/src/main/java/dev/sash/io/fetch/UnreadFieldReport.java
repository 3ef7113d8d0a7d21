package dev.sash.io.fetch;

import dev.sash.core.text.BadText;
import java.util.function.Consumer;
import org.apache.flink.metrics.MetricGroup;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names each field that the rules have and no option reads: in the log, and as the label of a metric. */
public record UnreadFieldReport(MetricGroup metrics) implements Consumer<String> {
    private static final Logger LOG = LoggerFactory.getLogger(UnreadFieldReport.class);

    @Override
    public void accept(String field) {
        LOG.info("The rules have the field {}, which is not read.", BadText.quote(field));
        metrics.addGroup("field", field).counter("unreadField").inc();
    }
}
