package dev.sash.bench.peer;

import dev.sash.api.types.Batch;
import dev.sash.bench.engine.Feed;
import dev.sash.bench.load.Traffic;
import java.io.Serializable;
import org.apache.flink.api.common.eventtime.Watermark;
import org.apache.flink.api.connector.source.SourceOutput;

/** Traffic as one Flink record each, with watermarks. */
record RecordFeed<T>(Traffic traffic, Maker<T> maker) implements Feed<T> {
    interface Maker<T> extends Serializable {
        T make(String key, long value, long time);
    }

    /** Thin traffic gets a watermark each second, so that a peer holds no more than its window needs. */
    @Override
    public int batchSize() {
        return Math.min(Batch.FULL, traffic.rate());
    }

    @Override
    public void emit(long from, long to, SourceOutput<T> output) {
        for (long index = from; index < to; index++) {
            long time = traffic.time(index);
            output.collect(maker.make(traffic.key(index), traffic.value(index), time), time);
        }
        output.emitWatermark(new Watermark(traffic.clockBefore(to)));
    }
}
