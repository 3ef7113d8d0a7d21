package dev.sash.api.shuffle;

import dev.sash.core.state.KeyHash;
import java.util.Arrays;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;

/** For each key group, the least integer that Flink hashes to it. State is stored under these, so they never change. */
public final class Routes {
    private final int[] keyByGroup;

    public Routes(int maxParallelism) {
        keyByGroup = new int[maxParallelism];
        Arrays.fill(keyByGroup, -1);
        int missing = maxParallelism;
        for (int key = 0; missing > 0; key++) {
            int group = KeyGroupRangeAssignment.assignToKeyGroup(key, maxParallelism);
            if (keyByGroup[group] < 0) {
                keyByGroup[group] = key;
                missing--;
            }
        }
    }

    public int flinkKey(int group) {
        return keyByGroup[group];
    }

    /** The key group that a user's key belongs to. */
    public int groupOf(String key) {
        return KeyHash.keyGroupOf(key, keyByGroup.length);
    }
}
