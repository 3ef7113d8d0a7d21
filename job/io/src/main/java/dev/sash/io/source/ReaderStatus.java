package dev.sash.io.source;

import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.flink.api.connector.source.SourceEvent;

/**
 * Where one reader stands, as it tells the enumerator; or where all the others stand, as the
 * enumerator tells it.
 *
 * @param ready whether the rules that exist have been sent, and the rows that are due have been written
 * @param floor the least time reached by a partition that has more to read, or {@link Times#END}
 * @param proven the inputs that have given a good record since the start
 * @param bad how many bad records each of the other inputs has given
 * @param ended whether every partition has ended
 */
record ReaderStatus(boolean ready, long floor, Set<Input> proven, Map<Input, Long> bad, boolean ended)
        implements SourceEvent {

    /** Of a reader that has not reported. */
    static final ReaderStatus UNKNOWN = new ReaderStatus(false, Times.START, Set.of(), Map.of(), false);

    /** Of no reader at all. */
    static final ReaderStatus NOBODY = new ReaderStatus(true, Times.END, Set.of(), Map.of(), true);

    ReaderStatus and(ReaderStatus other) {
        Set<Input> allProven = new HashSet<>(proven);
        allProven.addAll(other.proven);
        Map<Input, Long> allBad = new EnumMap<>(Input.class);
        allBad.putAll(bad);
        other.bad.forEach((input, count) -> allBad.merge(input, count, Long::sum));
        return new ReaderStatus(
                ready && other.ready, Math.min(floor, other.floor), allProven, allBad, ended && other.ended);
    }
}
