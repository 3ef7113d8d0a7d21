package dev.sash.io.schema;

import dev.sash.core.record.Reason;
import dev.sash.core.spec.UsageException;
import dev.sash.core.text.BadText;
import dev.sash.core.text.NumericKeys;
import dev.sash.io.schema.FormatSpec.KeyType;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One field of an input's key. It never lets {@code 1001} and {@code 1001.0} be two keys unless the user says so. */
public final class KeyPart {
    public final Field field;

    private final Schema schema;
    private final @Nullable KeyType type;

    private final Set<Ambiguity> ambiguities;
    private boolean hadWhole;
    private @Nullable String firstWithPoint;

    KeyPart(Field field, Schema schema, Set<Ambiguity> ambiguities) {
        this.field = field;
        this.schema = schema;
        this.type = schema.format().keyType();

        this.ambiguities = ambiguities;
    }

    /** The spelling under which the field's text is compared and stored. */
    public String spelling(String text) {
        if (type != null) {
            return type == KeyType.NUMBER ? NumericKeys.byValue(text) : text;
        }
        if (NumericKeys.isWholeWithPoint(text)) {
            if (schema.meetsOtherInput() || hadWhole) {
                ambiguities.add(Ambiguity.KEY_WITH_POINT);
                throw new BadRecord(Reason.KEY, doubt(text));
            }
            firstWithPoint = firstWithPoint == null ? text : firstWithPoint;
        } else if (!hadWhole && NumericKeys.isWhole(text)) {
            hadWhole = true;
            if (firstWithPoint != null && schema.framing() == Framing.FILE) {
                throw new UsageException(
                        schema.location() + " also has whole numbers as keys, so " + doubt(firstWithPoint));
            }
        }
        return text;
    }

    private String doubt(String text) {
        return field.name() + " " + BadText.quote(text) + " may be the key " + NumericKeys.byValue(text) + ": give "
                + schema.option("key-type") + " number if it is, or " + schema.option("key-type")
                + " text if it is not";
    }
}
