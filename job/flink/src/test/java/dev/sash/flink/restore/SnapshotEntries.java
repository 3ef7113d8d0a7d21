package dev.sash.flink.restore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.memory.DataInputDeserializer;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.checkpoint.OperatorSubtaskState;
import org.apache.flink.runtime.state.KeyGroupsStateHandle;
import org.apache.flink.runtime.state.KeyedBackendSerializationProxy;
import org.apache.flink.runtime.state.KeyedStateHandle;
import org.apache.flink.runtime.state.OperatorStateHandle;
import org.apache.flink.runtime.state.StreamStateHandle;

/** Takes Flink's wrapping off a snapshot that is all in its {@code _metadata} file. */
final class SnapshotEntries {
    static final String COORDINATOR = "coordinator";
    static final String NATIVE = "native";

    private static final int LAST_OF_ITS_STATE = 0x80;
    private static final short END_OF_GROUP = -1;

    /**
     * A value of keyed or operator state.
     *
     * @param key the serialized key, or nothing
     * @param at where the value begins in the file
     */
    record Entry(String state, String key, int at) {}

    private final byte[] file;
    private final String fileAsText;
    private final List<Entry> entries = new ArrayList<>();

    private SnapshotEntries(byte[] file) {
        this.file = file;
        this.fileAsText = new String(file, ISO_8859_1);
    }

    static List<Entry> of(byte[] file) throws IOException {
        SnapshotEntries found = new SnapshotEntries(file);
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(file));
        for (OperatorState operator : Checkpoints.loadCheckpointMetadata(in, SnapshotEntries.class.getClassLoader(), "")
                .getOperatorStates()) {
            if (operator.getCoordinatorState() != null
                    && operator.getCoordinatorState().getData().length > 0) {
                found.entries.add(new Entry(COORDINATOR, "", found.placeOf(operator.getCoordinatorState())));
            }
            for (OperatorSubtaskState subtask : operator.getStates()) {
                subtask.getManagedOperatorState().forEach(found::addOperatorState);
                for (KeyedStateHandle keyed : subtask.getManagedKeyedState()) {
                    found.addKeyedState(keyed);
                }
            }
        }
        return found.entries;
    }

    private void addOperatorState(OperatorStateHandle handle) {
        int start = placeOf(handle.getDelegateStateHandle());
        handle.getStateNameToPartitionOffsets().forEach((name, state) -> {
            for (long offset : state.getOffsets()) {
                entries.add(new Entry(name, "", start + (int) offset));
            }
        });
    }

    private void addKeyedState(KeyedStateHandle handle) throws IOException {
        if (!(handle instanceof KeyGroupsStateHandle canonical)) {
            entries.add(new Entry(NATIVE, "", 0));
            return;
        }
        int start = placeOf(canonical.getDelegateStateHandle());
        var states = new KeyedBackendSerializationProxy<>(SnapshotEntries.class.getClassLoader());
        states.read(new DataInputDeserializer(file, start, file.length - start));
        for (var group : canonical.getGroupRangeOffsets()) {
            if (group.f1 == 0) {
                continue;
            }
            ByteBuffer in = ByteBuffer.wrap(file).position(start + group.f1.intValue());
            for (short state = in.getShort(); state != END_OF_GROUP; ) {
                byte[] key = new byte[in.getInt()];
                int length = in.get(key).getInt();
                String name = states.getStateMetaInfoSnapshots().get(state).getName();
                entries.add(new Entry(name, new String(key, ISO_8859_1), in.position()));
                in.position(in.position() + length);
                state = (key[0] & LAST_OF_ITS_STATE) == 0 ? state : in.getShort();
            }
        }
    }

    private int placeOf(StreamStateHandle handle) {
        return fileAsText.indexOf(new String(handle.asBytesIfInMemory().orElseThrow(), ISO_8859_1));
    }
}
