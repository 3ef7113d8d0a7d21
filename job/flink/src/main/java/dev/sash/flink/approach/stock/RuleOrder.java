package dev.sash.flink.approach.stock;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import dev.sash.core.item.Rule;
import dev.sash.flink.wire.CodecType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.api.common.typeutils.base.LongSerializer;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.runtime.state.KeyedStateBackend;

/**
 * Turns the rules of the current key group, in whatever order and however often they are read, into each key's changes
 * of length. Every version is an entry of its own, so a key's many versions do not slow each other down.
 */
final class RuleOrder {
    private final KeyedStateBackend<?> backend;
    private final MapState<String, Standing> standings;
    private final MapStateDescriptor<Long, Long> upcomingLengths =
            new MapStateDescriptor<>("upcoming-rules", LongSerializer.INSTANCE, LongSerializer.INSTANCE);

    /**
     * A key's rule in force.
     *
     * @param rank the rule's own time, whenever it took effect: only a rule that is no older replaces it
     * @param announced the length that the operators behind the gate know
     */
    record Standing(long edition, long rank, long length, long announced) {}

    RuleOrder(KeyedStateBackend<?> backend, KeyedStateStore store) {
        this.backend = backend;
        this.standings = store.getMapState(new MapStateDescriptor<>(
                "standing-rules", Types.STRING, new CodecType<>(Standing.class, StandingCodec.class)));
    }

    void applyNow(Rule rule, long edition) throws Exception {
        Standing old = standing(rule.key(), edition);
        if (rule.time() == Rule.UNTIMED) {
            upcoming(rule.key()).clear();
        } else if (rule.time() < old.rank()) {
            return;
        }
        standings.put(rule.key(), new Standing(edition, rule.time(), rule.window(), old.announced()));
    }

    /** Keeps a rule until {@link #advance} reaches its time. */
    void schedule(Rule rule, long edition) throws Exception {
        Standing old = standing(rule.key(), edition);
        standings.put(rule.key(), new Standing(edition, old.rank(), old.length(), old.announced()));
        upcoming(rule.key()).put(rule.time(), rule.window());
    }

    /** Returns the key's length at that time, after announcing it if it is new. */
    long advance(String key, long time, LongConsumer announce) throws Exception {
        Standing old = standings.get(key);
        if (old == null) {
            return Rule.ENDED;
        }
        MapState<Long, Long> upcoming = upcoming(key);
        Long due = upcoming.get(time);
        long length = due == null ? old.length() : due;
        if (due != null) {
            upcoming.remove(time);
        }
        if (length != old.announced()) {
            announce.accept(length);
        }
        Standing now = new Standing(old.edition(), due == null ? old.rank() : time, length, length);
        // A dated end stays, to outrank an older rule that may still come.
        if (length == Rule.ENDED && now.rank() == Rule.UNTIMED && upcoming.isEmpty()) {
            standings.remove(key);
        } else if (!now.equals(old)) {
            standings.put(key, now);
        }
        return length;
    }

    List<String> keysOfOtherEditions(long edition) throws Exception {
        List<String> keys = new ArrayList<>();
        for (Map.Entry<String, Standing> entry : standings.entries()) {
            if (entry.getValue().edition() != edition) {
                keys.add(entry.getKey());
            }
        }
        return keys;
    }

    /** The longest window that is in force or still to come. */
    long longest() throws Exception {
        long longest = 0;
        for (Map.Entry<String, Standing> entry : standings.entries()) {
            longest = Math.max(longest, entry.getValue().length());
            for (long length : upcoming(entry.getKey()).values()) {
                longest = Math.max(longest, length);
            }
        }
        return longest;
    }

    private Standing standing(String key, long edition) throws Exception {
        Standing stored = standings.get(key);
        return stored == null ? new Standing(edition, Rule.UNTIMED, Rule.ENDED, Rule.ENDED) : stored;
    }

    private MapState<Long, Long> upcoming(String key) throws Exception {
        return backend.getPartitionedState(key, StringSerializer.INSTANCE, upcomingLengths);
    }

    /** The binary form of a standing. */
    public static final class StandingCodec implements StoredCodec<Standing> {
        @Override
        public String id() {
            return "rule-in-force";
        }

        @Override
        public void write(Standing standing, ByteWriter out) {
            out.writeLong(standing.edition());
            out.writeLong(standing.rank());
            out.writeCount(standing.length());
            out.writeCount(standing.announced());
        }

        @Override
        public Standing read(ByteReader in) {
            return new Standing(in.readLong(), in.readLong(), in.readCount(), in.readCount());
        }
    }
}
