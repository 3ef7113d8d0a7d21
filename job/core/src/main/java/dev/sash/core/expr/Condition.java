package dev.sash.core.expr;

import java.io.Serializable;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code FIELD OP VALUE [and ...]}, on the fields of a record. With no terms it always holds. */
public record Condition(List<Term> terms) implements Serializable {
    public static final Condition ALWAYS = new Condition(List.of());

    /** One comparison. {@code number} is its value as a decimal, if it is one. */
    public record Term(
            String field,
            Comparison comparison,
            String value,
            @Nullable BigDecimal number) implements Serializable {}
}
