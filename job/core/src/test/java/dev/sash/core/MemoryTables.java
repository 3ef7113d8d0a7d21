package dev.sash.core;

import dev.sash.core.state.StateTables;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/** A disk that can be copied and measured. */
public final class MemoryTables implements StateTables {
    private record Place(int keyGroup, Table table) {}

    private final Map<Place, Map<String, byte[]>> tables = new HashMap<>();
    private long bytesWritten;
    private long reads;

    @Override
    public byte[] get(int keyGroup, Table table, String name) {
        reads++;
        return table(keyGroup, table).get(name);
    }

    @Override
    public void put(int keyGroup, Table table, String name, byte[] value) {
        bytesWritten += value.length;
        table(keyGroup, table).put(name, value);
    }

    @Override
    public void remove(int keyGroup, Table table, String name) {
        table(keyGroup, table).remove(name);
    }

    @Override
    public void forEach(int keyGroup, Table table, BiConsumer<String, byte[]> action) {
        table(keyGroup, table).forEach(action);
    }

    public long bytesHeld() {
        return tables.values().stream()
                .flatMap(table -> table.values().stream())
                .mapToLong(value -> value.length)
                .sum();
    }

    public long bytesWritten() {
        return bytesWritten;
    }

    public long reads() {
        return reads;
    }

    private Map<String, byte[]> table(int keyGroup, Table table) {
        return tables.computeIfAbsent(new Place(keyGroup, table), place -> new TreeMap<>());
    }
}
