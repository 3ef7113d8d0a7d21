package dev.sash.io.connector;

import dev.sash.api.types.Results;
import dev.sash.core.record.Reject;
import dev.sash.io.format.Formats;
import dev.sash.io.format.OutputFormat;
import java.io.IOException;
import java.io.Serializable;
import org.apache.flink.streaming.api.datastream.DataStream;

/** A place that a job writes. Its {@code toString} is as in {@link InputConnector}. */
public interface OutputConnector extends Serializable {
    default OutputFormat format() {
        return Formats.defaultOutput();
    }

    /** Adds the operators that write the rows. Returns the job's rejects, with those of any rows that it cannot take. */
    DataStream<Reject> writeRows(Results results, IoSpec job);

    void writeRejects(DataStream<Reject> rejects, IoSpec job);

    /** Whether an earlier run of the job has committed rows here. It only reads. */
    default boolean hasRowsOf(IoSpec job) throws IOException {
        return false;
    }
}
