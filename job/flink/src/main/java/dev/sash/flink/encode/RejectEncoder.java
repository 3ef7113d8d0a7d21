package dev.sash.flink.encode;
import dev.sash.io.format.TextBuffer;
import dev.sash.io.format.Encoder;

import dev.sash.core.record.Reject;
import dev.sash.flink.spec.JobSpec;
import java.util.List;

/** Writes a job's rejects. */
public final class RejectEncoder extends Encoder<Reject> {
    private static final List<String> NAMES = List.of("input", "reason", "message", "position", "record");

    private final OutputFormat format;

    private RejectEncoder(OutputFormat format) {
        this.format = format;
    }

    public static RejectEncoder of(JobSpec job) {
        return new RejectEncoder(OutputFormat.of(job.rejects()));
    }

    @Override
    public byte[] header() {
        return format.header(NAMES);
    }

    @Override
    public void encode(Reject reject, TextBuffer out) {
        List<String> values =
                List.of(reject.input(), reject.reason().label(), reject.message(), reject.position(), reject.record());
        format.putTexts(NAMES, values, out);
    }
}
