package dev.sash.flink.approach.stock;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import dev.sash.core.record.Rule;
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
    private final MapState<String, RuleInForce> inForceByKey;
    private final MapStateDescriptor<Long, Long> upcomingLengths =
            new MapStateDescriptor<>("upcoming-rules", LongSerializer.INSTANCE, LongSerializer.INSTANCE);

    /**
     * A key's rule in force.
     *
     * @param rank the rule's own time, whenever it took effect: only a rule that is no older replaces it
     * @param announced the length that the operators behind the gate know
     */
    record RuleInForce(long edition, long rank, long length, long announced) {}

    RuleOrder(KeyedStateBackend<?> backend, KeyedStateStore store) {
        this.backend = backend;
        this.inForceByKey = store.getMapState(new MapStateDescriptor<>(
                "standing-rules", Types.STRING, new CodecType<>(RuleInForce.class, RuleInForceCodec.class)));
    }

    void applyNow(Rule rule, long edition) throws Exception {
        RuleInForce old = inForce(rule.key(), edition);
        if (rule.supersedesUpTo() < old.rank()) {
            return;
        }
        if (rule.time() == Rule.UNTIMED) {
            upcoming(rule.key()).clear();
        }
        inForceByKey.put(rule.key(), new RuleInForce(edition, rule.time(), rule.window(), old.announced()));
    }

    /** Keeps a rule until {@link #advance} reaches its time. */
    void schedule(Rule rule, long edition) throws Exception {
        RuleInForce old = inForce(rule.key(), edition);
        inForceByKey.put(rule.key(), new RuleInForce(edition, old.rank(), old.length(), old.announced()));
        upcoming(rule.key()).put(rule.time(), rule.window());
    }

    /** Returns the key's length at that time, after announcing it if it is new. */
    long advance(String key, long time, LongConsumer announce) throws Exception {
        RuleInForce old = inForceByKey.get(key);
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
        RuleInForce now = new RuleInForce(old.edition(), due == null ? old.rank() : time, length, length);
        // A dated end stays, to outrank an older rule that may still come.
        if (length == Rule.ENDED && now.rank() == Rule.UNTIMED && upcoming.isEmpty()) {
            inForceByKey.remove(key);
        } else if (!now.equals(old)) {
            inForceByKey.put(key, now);
        }
        return length;
    }

    List<String> keysOfOtherEditions(long edition) throws Exception {
        List<String> keys = new ArrayList<>();
        for (Map.Entry<String, RuleInForce> entry : inForceByKey.entries()) {
            if (entry.getValue().edition() != edition) {
                keys.add(entry.getKey());
            }
        }
        return keys;
    }

    /** The longest window that is in force or still to come. */
    long longest() throws Exception {
        long longest = 0;
        for (Map.Entry<String, RuleInForce> entry : inForceByKey.entries()) {
            longest = Math.max(longest, entry.getValue().length());
            for (long length : upcoming(entry.getKey()).values()) {
                longest = Math.max(longest, length);
            }
        }
        return longest;
    }

    private RuleInForce inForce(String key, long edition) throws Exception {
        RuleInForce stored = inForceByKey.get(key);
        return stored == null ? new RuleInForce(edition, Rule.UNTIMED, Rule.ENDED, Rule.ENDED) : stored;
    }

    private MapState<Long, Long> upcoming(String key) throws Exception {
        return backend.getPartitionedState(key, StringSerializer.INSTANCE, upcomingLengths);
    }

    /** The stored form. */
    public static final class RuleInForceCodec implements StoredCodec<RuleInForce> {
        @Override
        public String id() {
            return "rule-in-force";
        }

        @Override
        public void write(RuleInForce inForce, ByteWriter out) {
            out.writeLong(inForce.edition());
            out.writeLong(inForce.rank());
            out.writeCount(inForce.length());
            out.writeCount(inForce.announced());
        }

        @Override
        public RuleInForce read(ByteReader in) {
            return new RuleInForce(in.readLong(), in.readLong(), in.readCount(), in.readCount());
        }
    }
}
