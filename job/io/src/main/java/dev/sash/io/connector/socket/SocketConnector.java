package dev.sash.io.connector.socket;

import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SplitFetcher;
import dev.sash.io.schema.Framing;
import dev.sash.io.schema.Schema;
import java.util.List;
import org.apache.flink.metrics.MetricGroup;

/** {@code socket://HOST:PORT}. */
public record SocketConnector(String host, int port) implements InputConnector {
    @Override
    public Framing framing() {
        return Framing.LINES;
    }

    @Override
    public String kind() {
        return "a socket";
    }

    @Override
    public boolean isBounded(IoSpec job) {
        return false;
    }

    @Override
    public SplitFetcher createFetcher(IoSpec job, Schema schema, Signal toReader, MetricGroup metrics) {
        return new SocketFetcher(this, schema, job.maxRejects(), toReader, metrics);
    }

    /** Without given columns, the first line may name others. */
    @Override
    public List<String> columns(Schema schema) {
        return schema.format().columns();
    }

    @Override
    public String toString() {
        return "socket://" + host + ":" + port;
    }
}
