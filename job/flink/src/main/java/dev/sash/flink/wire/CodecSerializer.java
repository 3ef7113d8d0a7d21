package dev.sash.flink.wire;

import dev.sash.stored.CodecSnapshot;
import java.util.Map;

/** Snapshots of format version 1 name the class in here, so it keeps its name and its package. */
public final class CodecSerializer {
    private CodecSerializer() {}

    /** Version 1 stored the name of a codec's class where later ones store its id. */
    public static final class Snapshot<T> extends CodecSnapshot<T> {
        private static final Map<String, String> IDS = Map.of(
                "dev.sash.core.item.ItemCodec", "item",
                "dev.sash.flink.approach.datastream.Share$ShareCodec", "window-share",
                "dev.sash.flink.approach.state.Summary$SummaryCodec", "subtask-summary",
                "dev.sash.flink.approach.stock.RuleOrder$StandingCodec", "rule-in-force",
                "dev.sash.flink.approach.stock.TotalsCodec", "totals",
                "dev.sash.flink.write.FileMark$MarkCodec", "file-mark");

        @Override
        protected String idOf(String stored) {
            return IDS.getOrDefault(stored, stored);
        }
    }
}
