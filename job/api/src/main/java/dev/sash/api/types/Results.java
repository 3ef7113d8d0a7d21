package dev.sash.api.types;

import dev.sash.core.record.Reject;
import dev.sash.core.row.Row;
import org.apache.flink.streaming.api.datastream.DataStream;

/** What an approach hands to the outputs. */
public record Results(DataStream<Row> rows, DataStream<Reject> rejects) {}
