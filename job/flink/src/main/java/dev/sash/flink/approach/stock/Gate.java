package dev.sash.flink.approach.stock;

import dev.sash.api.clock.ClockedOperator;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.streaming.api.watermark.Watermark;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Turns the clock into Flink's watermarks. Flink's operators drop what is behind a watermark, some without a count, so
 * late records end here, as rejects.
 */
abstract class Gate<O> extends ClockedOperator<O> {
    private static final long serialVersionUID = 1L;

    // Flink closes a window when the watermark reaches its last millisecond, Sash when the clock reaches its end.
    private final long lag;

    final JobSpec spec;

    Gate(JobSpec spec) {
        super(spec.clock(), spec.inputKinds());
        this.spec = spec;
        Pipeline pipeline = spec.query().pipeline();
        lag = pipeline == Pipeline.SLIDING || pipeline == Pipeline.WINDOW_JOIN ? 1 : 0;
    }

    /** A rule, or another record that is on time. */
    abstract void admit(Keyed record) throws Exception;

    /** The last chance to emit what has a time up to {@code settled}. */
    void beforeWatermark(long settled) throws Exception {}

    @Override
    protected final void onRecord(Keyed record) throws Exception {
        if (record instanceof Rule || record.time() > clock()) {
            admit(record);
        } else {
            reject(
                    record,
                    Reason.LATE,
                    Reject.lateMessage(record, clock(), "raise --max-delay, or use --approach state"));
        }
    }

    @Override
    protected final void onClock(long time) throws Exception {
        beforeWatermark(settled());
        output.emitWatermark(time >= Times.END ? Watermark.MAX_WATERMARK : new Watermark(watermark()));
    }

    long watermark() {
        return settled();
    }

    /** The last millisecond whose rows are written. */
    final long settled() {
        return clock() - lag;
    }

    final void emit(O value, long time) {
        output.collect(new StreamRecord<>(value, time));
    }
}
