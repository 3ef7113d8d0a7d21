package dev.sash.api.operator;

import dev.sash.core.spec.UsageException;
import dev.sash.core.text.Durations;
import dev.sash.core.value.Times;
import java.time.Duration;
import java.util.function.IntConsumer;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.runtime.execution.SuppressRestartsException;

/**
 * Keeps {@code --state-ttl} from taking live state. Memory would hide such a loss until the next restore.
 *
 * <p>The key groups are written again in turn, all of them in half the TTL. Flink's own limit is twice the
 * TTL plus the age of the restored entries, so that even a TTL that was just added takes nothing.
 */
final class TtlBackstop {
    private static final long SHORTEST_STEP = 10;

    private final long ttl;
    private final long flinkTtl;
    private final int keyGroups;
    private long oldestWrite;
    private long roundStart;
    private int renewed;

    /**
     * Refuses a snapshot that is older than the TTL. Without one, its two times are {@code now}.
     *
     * @param ttl 0 for none
     */
    TtlBackstop(long ttl, int keyGroups, long now, long snapshotTime, long oldestWrite) {
        if (ttl > 0 && now - snapshotTime > ttl) {
            throw refusal("The state is " + (now - snapshotTime) / 1000 + "s old, which is more than --state-ttl "
                    + Durations.format(ttl) + ".");
        }
        this.ttl = ttl;
        this.flinkTtl = ttl == 0 ? Times.LONGEST : 2 * ttl + now - oldestWrite;
        this.keyGroups = keyGroups;
        this.oldestWrite = oldestWrite;
        this.roundStart = now;
    }

    /** Always enabled, so that adding or removing the option does not change the stored format. */
    StateTtlConfig config() {
        StateTtlConfig.Builder config = StateTtlConfig.newBuilder(Duration.ofMillis(flinkTtl));
        return (ttl == 0 ? config.disableCleanupInBackground() : config).build();
    }

    /** How often {@link #renewDue} has work. */
    long step() {
        return Math.max(SHORTEST_STEP, ttl / 2 / keyGroups);
    }

    /** Renews the key groups whose turn has come, counted from 0. */
    void renewDue(long now, IntConsumer renew) {
        requireNothingExpired(now);
        while (renewed < keyGroups && now - roundStart >= ttl / 2 / keyGroups * (renewed + 1)) {
            renew.accept(renewed++);
        }
        if (renewed == keyGroups) {
            oldestWrite = roundStart;
            roundStart = now;
            renewed = 0;
        }
    }

    void requireNothingExpired(long now) {
        if (now - oldestWrite >= flinkTtl) {
            throw refusal("The job stood still for longer than --state-ttl " + Durations.format(ttl) + ".");
        }
    }

    /** No entry was last written before this time. */
    long oldestWrite() {
        return oldestWrite;
    }

    private static RuntimeException refusal(String cause) {
        return new SuppressRestartsException(new UsageException(
                cause + " Raise or remove --state-ttl and start again: the last snapshot is whole."));
    }
}
