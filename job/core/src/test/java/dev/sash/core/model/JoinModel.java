package dev.sash.core.model;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.item.JoinRecord;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Join rows, from a look at every two records of a key, in time order. */
final class JoinModel {
    private static final Set<JoinMode> LONE_LEFT = Set.of(JoinMode.LEFT, JoinMode.FULL, JoinMode.ANTI, JoinMode.ASOF);
    private static final Set<JoinMode> LONE_RIGHT = Set.of(JoinMode.RIGHT, JoinMode.FULL);

    private static final class Seen {
        final JoinRecord record;
        long touched;
        JoinRecord latestPartner;

        Seen(JoinRecord record) {
            this.record = record;
            this.touched = record.time();
        }
    }

    private JoinModel() {}

    static List<Row> rows(JoinSpec spec, List<JoinRecord> records) {
        List<Row> rows = new ArrayList<>();
        records.stream()
                .sorted(comparingLong(JoinRecord::time))
                .map(Seen::new)
                .collect(groupingBy(seen -> seen.record.key()))
                .values()
                .forEach(ofKey -> join(spec, ofKey, rows));
        return rows;
    }

    private static void join(JoinSpec spec, List<Seen> ofKey, List<Row> rows) {
        for (int i = 0; i < ofKey.size(); i++) {
            Seen later = ofKey.get(i);
            for (Seen earlier : ofKey.subList(0, i)) {
                if (match(spec, earlier, later.record)) {
                    earlier.latestPartner = later.record;
                    later.latestPartner = earlier.record;
                    if (spec.mode() != JoinMode.ANTI && spec.mode() != JoinMode.ASOF) {
                        rows.add(row(spec, earlier.record, later.record));
                    }
                }
            }
        }
        for (Seen seen : ofKey) {
            boolean written = (seen.record.isLeft() ? LONE_LEFT : LONE_RIGHT).contains(spec.mode());
            if (written && (seen.latestPartner == null || spec.mode() == JoinMode.ASOF)) {
                rows.add(row(spec, seen.record, seen.latestPartner));
            }
        }
    }

    private static boolean match(JoinSpec spec, Seen earlier, JoinRecord later) {
        if (later.key().isEmpty() || later.isLeft() == earlier.record.isLeft()) {
            return false;
        }
        if (spec instanceof JoinSpec.Interval interval) {
            long gap = (later.time() - earlier.record.time()) * (later.isLeft() ? -1 : 1);
            return interval.lower() <= gap && gap <= interval.upper();
        }
        if (spec instanceof JoinSpec.Window window) {
            return start(window, earlier.record) == start(window, later);
        }
        JoinSpec.Ttl ttl = (JoinSpec.Ttl) spec;
        JoinSpec.Memory memory = earlier.record.isLeft() ? ttl.left() : ttl.right();
        boolean remembered = later.time() - earlier.touched < memory.ttl();
        if (remembered && memory.refreshedByMatch()) {
            earlier.touched = later.time();
        }
        return remembered;
    }

    private static long start(JoinSpec.Window window, JoinRecord record) {
        return Math.floorDiv(record.time() - window.offset(), window.length()) * window.length() + window.offset();
    }

    private static JoinRow row(JoinSpec spec, JoinRecord one, JoinRecord partner) {
        Utf8 other = partner == null ? null : partner.json();
        long start = spec instanceof JoinSpec.Window window ? start(window, one) : 0;
        long end = spec instanceof JoinSpec.Window window ? start + window.length() : 0;
        return new JoinRow(
                one.key(),
                one.isLeft() ? one.json() : other,
                one.isLeft() ? other : one.json(),
                start,
                end,
                false,
                false);
    }
}
