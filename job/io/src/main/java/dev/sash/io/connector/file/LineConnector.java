package dev.sash.io.connector.file;

import dev.sash.api.types.Results;
import dev.sash.core.record.Reject;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.OutputConnector;
import java.io.IOException;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.jspecify.annotations.Nullable;

/** An output of lines, which every subtask encodes and one writes. */
public interface LineConnector extends OutputConnector {
    /**
     * Opens it in the writing subtask.
     *
     * @param live see {@link IoSpec#isLive}
     */
    LineWriter open(byte[] header, boolean live, @Nullable FileMark restored) throws IOException;

    @Override
    default DataStream<Reject> writeRows(Results results, IoSpec job) {
        LineOutputs.write(results.rows(), LineOutputs.ROWS, job::rowEncoder, this, job.isLive());
        return results.rejects();
    }

    @Override
    default void writeRejects(DataStream<Reject> rejects, IoSpec job) {
        LineOutputs.write(rejects, LineOutputs.REJECTS, job::rejectEncoder, this, job.isLive());
    }
}
