package dev.sash.core.expr;

import dev.sash.core.aggregate.Aggregate;
import dev.sash.core.aggregate.Totals;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;

/** One term of a rule's {@code when}, such as {@code sum > 1000}. */
public record Threshold(Aggregate aggregate, Comparison comparison, BigDecimal limit) {
    /** As in SQL, a figure that an empty window lacks meets no threshold. */
    public static boolean allMet(List<Threshold> thresholds, Totals totals) {
        for (int i = 0; i < thresholds.size(); i++) {
            Threshold threshold = thresholds.get(i);
            BigDecimal figure = threshold.aggregate.of(totals);
            if (figure == null || !threshold.comparison.holds(figure.compareTo(threshold.limit))) {
                return false;
            }
        }
        return true;
    }

    public static void writeAll(List<Threshold> thresholds, ByteWriter out) {
        out.writeCount(thresholds.size());
        for (Threshold threshold : thresholds) {
            out.writeString(threshold.aggregate.name());
            out.writeString(threshold.comparison.symbol());
            out.writeString(threshold.limit.toString());
        }
    }

    public static List<Threshold> readAll(ByteReader in) {
        List<Threshold> thresholds = new ArrayList<>();
        for (int left = in.readSize(); left > 0; left--) {
            thresholds.add(new Threshold(
                    Aggregate.valueOf(in.readString()),
                    Comparison.withSymbol(in.readString()),
                    new BigDecimal(in.readString())));
        }
        return List.copyOf(thresholds);
    }
}
