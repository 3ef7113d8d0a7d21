package dev.sash.api.operator;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/**
 * What a subtask stores apart from its keys. Its serializer's version stands for the tables' format too.
 *
 * @param takenAt with {@code oldestWrite}, a wall-clock time for the {@link TtlBackstop}
 */
@SuppressWarnings("ArrayRecordComponent") // Summaries are never compared.
record SubtaskSummary(long takenAt, long oldestWrite, byte[] computation) {
    static final TypeInformation<SubtaskSummary> TYPE =
            new CodecType<>(SubtaskSummary.class, SubtaskSummaryCodec.class);

    /** The stored form. */
    public static final class SubtaskSummaryCodec implements StoredCodec<SubtaskSummary> {
        @Override
        public String id() {
            return "subtask-summary";
        }

        @Override
        public void write(SubtaskSummary summary, ByteWriter out) {
            out.writeLong(summary.takenAt);
            out.writeLong(summary.oldestWrite);
            out.writeBytes(summary.computation);
        }

        @Override
        public SubtaskSummary read(ByteReader in) {
            return new SubtaskSummary(in.readLong(), in.readLong(), in.readBytes());
        }
    }
}
