package dev.sash.api.types;

import dev.sash.core.record.Item;
import dev.sash.core.record.ItemCodec;
import dev.sash.core.record.Reject;
import dev.sash.core.row.Row;
import dev.sash.core.row.RowCodec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** Flink's types for the core's values. */
public final class RecordTypes {
    public static final TypeInformation<Row> ROW = new CodecType<>(Row.class, RowCodec.class);
    public static final TypeInformation<Reject> REJECT = item(Reject.class);

    private RecordTypes() {}

    /** The type of one kind of item, or of them all. */
    public static <T extends Item> TypeInformation<T> item(Class<T> kind) {
        return new CodecType<>(kind, ItemCodec.class);
    }
}
