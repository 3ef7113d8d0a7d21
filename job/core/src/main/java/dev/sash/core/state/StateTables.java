package dev.sash.core.state;

import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The durable tables of each key group. They are restored only as they stood right after a {@link Store#snapshot}. */
public interface StateTables {
    enum Table {
        /** What rebuilds the keys that are in memory. */
        CHANGELOG("log"),
        /** The pages of keys with many records. */
        PAGES("pages"),
        /** The keys that are not in memory. */
        KEYS("keys"),
        /** The timers of those keys. */
        SPILLED_TIMERS("wakes");

        private final String storedName;

        Table(String storedName) {
            this.storedName = storedName;
        }

        /** The name of its state in a snapshot, which never changes. */
        public String storedName() {
            return storedName;
        }
    }

    byte @Nullable [] get(int keyGroup, Table table, String name);

    void put(int keyGroup, Table table, String name, byte[] value);

    void remove(int keyGroup, Table table, String name);

    /** The action may replace the value that it is given, and makes no other call. */
    void forEach(int keyGroup, Table table, BiConsumer<String, byte[]> action);
}
