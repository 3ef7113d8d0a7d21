package dev.sash.api.operator;

import dev.sash.api.shuffle.Routes;
import dev.sash.core.state.StateTables;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import org.apache.flink.api.common.state.KeyedStateStore;
import org.apache.flink.api.common.state.MapState;
import org.apache.flink.api.common.state.MapStateDescriptor;
import org.apache.flink.api.common.state.StateTtlConfig;
import org.apache.flink.api.common.typeutils.base.StringSerializer;
import org.apache.flink.api.common.typeutils.base.array.BytePrimitiveArraySerializer;
import org.apache.flink.streaming.api.operators.KeyContext;
import org.apache.flink.util.FlinkRuntimeException;
import org.apache.flink.util.function.FunctionWithException;
import org.jspecify.annotations.Nullable;

/** The store's tables as keyed state, by key group, so checkpoints and rescaling stay Flink's own. */
final class KeyedStateTables implements StateTables {
    private final Map<Table, MapState<String, byte[]>> tables = new EnumMap<>(Table.class);
    private final KeyContext keys;
    private final Routes routes;

    KeyedStateTables(KeyedStateStore state, KeyContext keys, Routes routes, StateTtlConfig ttl) {
        this.keys = keys;
        this.routes = routes;
        for (Table table : Table.values()) {
            MapStateDescriptor<String, byte[]> descriptor = new MapStateDescriptor<>(
                    table.storedName(), StringSerializer.INSTANCE, BytePrimitiveArraySerializer.INSTANCE);
            descriptor.enableTimeToLive(ttl);
            tables.put(table, state.getMapState(descriptor));
        }
    }

    @Override
    public byte @Nullable [] get(int keyGroup, Table table, String name) {
        return use(keyGroup, table, map -> map.get(name));
    }

    @Override
    public void put(int keyGroup, Table table, String name, byte[] value) {
        use(keyGroup, table, map -> {
            map.put(name, value);
            return value;
        });
    }

    @Override
    public void remove(int keyGroup, Table table, String name) {
        use(keyGroup, table, map -> {
            map.remove(name);
            return name;
        });
    }

    @Override
    public void forEach(int keyGroup, Table table, BiConsumer<String, byte[]> action) {
        use(keyGroup, table, MapState::entries).forEach(entry -> action.accept(entry.getKey(), entry.getValue()));
    }

    /** Writes each of a key group's entries again, which restarts its TTL. */
    void renew(int keyGroup) {
        for (Table table : Table.values()) {
            forEach(keyGroup, table, (name, value) -> put(keyGroup, table, name, value));
        }
    }

    private <T> T use(int keyGroup, Table table, FunctionWithException<MapState<String, byte[]>, T, Exception> action) {
        keys.setCurrentKey(routes.flinkKey(keyGroup));
        try {
            return action.apply(Objects.requireNonNull(tables.get(table)));
        } catch (Exception e) {
            throw new FlinkRuntimeException("The state backend failed on the table " + table, e);
        }
    }
}
