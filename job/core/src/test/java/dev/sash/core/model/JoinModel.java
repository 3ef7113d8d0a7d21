package dev.sash.core.model;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;

import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Join rows, from a look at every two records of a key, in time order. */
final class JoinModel {
    private static final Set<JoinMode> LONE_LEFT = Set.of(JoinMode.LEFT, JoinMode.FULL, JoinMode.ANTI, JoinMode.ASOF);
    private static final Set<JoinMode> LONE_RIGHT = Set.of(JoinMode.RIGHT, JoinMode.FULL);

    private final JoinSpec spec;
    private final long grace;
    private final List<Row> rows = new ArrayList<>();

    private final class Seen {
        final JoinRecord record;
        final boolean late;
        final Instant time;
        Instant touched;
        Seen latestPartner;

        Seen(Arrival<JoinRecord> arrival) {
            record = arrival.record();
            late = arrival.isLate();
            time = late && spec instanceof JoinSpec.Ttl
                    ? Instant.ofEpochMilli(arrival.clock())
                    : Instant.ofEpochMilli(record.time()).plusNanos(record.nanos());
            touched = time;
        }
    }

    JoinModel(JoinSpec spec, long grace) {
        this.spec = spec;
        this.grace = grace;
    }

    Model.Outcome outcome(List<Arrival<JoinRecord>> records) {
        records.stream()
                .filter(arrival -> !isTooLate(arrival))
                .map(Seen::new)
                .sorted(comparing(seen -> seen.time))
                .collect(groupingBy(seen -> seen.record.key()))
                .values()
                .forEach(this::join);
        return new Model.Outcome(
                rows,
                records.stream()
                        .filter(this::isTooLate)
                        .<Keyed>map(Arrival::record)
                        .toList());
    }

    private boolean isTooLate(Arrival<JoinRecord> arrival) {
        if (spec instanceof JoinSpec.Interval) {
            return arrival.time() <= arrival.clock() - grace;
        }
        return spec instanceof JoinSpec.Window && end(arrival.record()) <= arrival.clock();
    }

    private void join(List<Seen> ofKey) {
        for (int i = 0; i < ofKey.size(); i++) {
            Seen later = ofKey.get(i);
            for (Seen earlier : ofKey.subList(0, i)) {
                if (match(earlier, later)) {
                    earlier.latestPartner = later;
                    later.latestPartner = earlier;
                    if (spec.mode() != JoinMode.ANTI && spec.mode() != JoinMode.ASOF) {
                        write(earlier, later);
                    }
                }
            }
        }
        for (Seen seen : ofKey) {
            boolean written = (seen.record.isLeft() ? LONE_LEFT : LONE_RIGHT).contains(spec.mode());
            if (written && (seen.latestPartner == null || spec.mode() == JoinMode.ASOF)) {
                write(seen, seen.latestPartner);
            }
        }
    }

    private boolean match(Seen earlier, Seen later) {
        if (later.record.key().isEmpty() || later.record.isLeft() == earlier.record.isLeft()) {
            return false;
        }
        if (spec instanceof JoinSpec.Interval interval) {
            Instant left = (later.record.isLeft() ? later : earlier).time;
            Instant right = (later.record.isLeft() ? earlier : later).time;
            return !right.isBefore(left.plusMillis(interval.lower()))
                    && !right.isAfter(left.plusMillis(interval.upper()));
        }
        if (spec instanceof JoinSpec.Window) {
            return end(earlier.record) == end(later.record);
        }
        JoinSpec.Ttl ttl = (JoinSpec.Ttl) spec;
        JoinSpec.Memory memory = earlier.record.isLeft() ? ttl.left() : ttl.right();
        boolean remembered = later.time.isBefore(earlier.touched.plusMillis(memory.ttl()));
        if (remembered && memory.refreshedByMatch()) {
            earlier.touched = later.time;
        }
        return remembered;
    }

    private long end(JoinRecord record) {
        return calendar().edgeAfter(record.time());
    }

    private Calendar calendar() {
        JoinSpec.Window window = (JoinSpec.Window) spec;
        return new Calendar(window.length(), window.offset(), window.calendar());
    }

    private void write(Seen one, Seen partner) {
        Utf8 own = one.record.json();
        Utf8 other = partner == null ? null : partner.record.json();
        long end = spec instanceof JoinSpec.Window ? end(one.record) : 0;
        long start = spec instanceof JoinSpec.Window window ? calendar().start(end, window.length()) : 0;
        boolean isLeft = one.record.isLeft();
        boolean late = one.late || (partner != null && partner.late);
        rows.add(new JoinRow(
                one.record.key(), isLeft ? own : other, isLeft ? other : own, start, end, false, false, late));
    }
}
