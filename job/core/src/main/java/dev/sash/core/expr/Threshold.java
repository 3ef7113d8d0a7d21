package dev.sash.core.expr;

import dev.sash.core.aggregate.Aggregator;
import dev.sash.core.aggregate.Aggregators;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** One term of a rule's {@code when}, such as {@code sum > 1000}. */
public record Threshold(Aggregator aggregator, Comparison comparison, BigDecimal limit) {

    /** As in SQL, a result that an empty window lacks meets no threshold. */
    public static boolean allMet(List<Threshold> thresholds, Totals totals) {
        for (int i = 0; i < thresholds.size(); i++) {
            Threshold threshold = thresholds.get(i);
            BigDecimal result = threshold.aggregator.result(totals);
            if (result == null || !threshold.comparison.holds(result.compareTo(threshold.limit))) {
                return false;
            }
        }
        return true;
    }

    public static void writeAll(List<Threshold> thresholds, ByteWriter out) {
        out.writeCount(thresholds.size());
        for (Threshold threshold : thresholds) {
            out.writeString(threshold.aggregator.label().toUpperCase(Locale.ROOT));
            out.writeString(threshold.comparison.symbol());
            out.writeString(threshold.limit.toString());
        }
    }

    public static List<Threshold> readAll(ByteReader in) {
        List<Threshold> thresholds = new ArrayList<>();
        for (int left = in.readSize(); left > 0; left--) {
            thresholds.add(new Threshold(
                    Objects.requireNonNull(Aggregators.labelled(in.readString()), "a rule tests an unknown aggregate"),
                    Comparison.withSymbol(in.readString()),
                    new BigDecimal(in.readString())));
        }
        return List.copyOf(thresholds);
    }
}
