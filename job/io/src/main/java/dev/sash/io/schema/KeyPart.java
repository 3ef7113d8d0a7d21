package dev.sash.io.schema;

import dev.sash.core.record.Reason;
import dev.sash.core.text.BadText;
import dev.sash.core.text.NumericKeys;
import dev.sash.io.schema.FormatSpec.KeyType;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.Location;
import dev.sash.core.spec.UsageException;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field of an input's key. It never lets {@code 1001} and {@code 1001.0} be two keys unless the user says so. */
final class KeyPart {
    final Field field;

    private final InputSpec spec;
    private final @Nullable KeyType type;
    private final boolean meetsOtherInput;
    private final Set<Ambiguity> ambiguities;
    private boolean hadWhole;
    private @Nullable String firstWithPoint;

    KeyPart(Field field, InputSpec spec, boolean meetsOtherInput, Set<Ambiguity> ambiguities) {
        this.field = field;
        this.spec = spec;
        this.type = spec.format().keyType();
        this.meetsOtherInput = meetsOtherInput;
        this.ambiguities = ambiguities;
    }

    /** The spelling under which the field's text is compared and stored. */
    String spelling(String text) {
        if (type != null) {
            return type == KeyType.NUMBER ? NumericKeys.byValue(text) : text;
        }
        if (NumericKeys.isWholeWithPoint(text)) {
            if (meetsOtherInput || hadWhole) {
                ambiguities.add(Ambiguity.KEY_WITH_POINT);
                throw new BadRecord(Reason.KEY, doubt(text));
            }
            firstWithPoint = firstWithPoint == null ? text : firstWithPoint;
        } else if (!hadWhole && NumericKeys.isWhole(text)) {
            hadWhole = true;
            if (firstWithPoint != null && spec.location() instanceof Location.File) {
                throw new UsageException(
                        spec.location() + " also has whole numbers as keys, so " + doubt(firstWithPoint));
            }
        }
        return text;
    }

    private String doubt(String text) {
        return field.name() + " " + BadText.quote(text) + " may be the key " + NumericKeys.byValue(text) + ": give "
                + spec.option("key-type") + " number if it is, or " + spec.option("key-type") + " text if it is not";
    }
}
