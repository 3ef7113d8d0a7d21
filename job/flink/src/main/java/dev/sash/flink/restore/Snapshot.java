package dev.sash.flink.restore;

import dev.sash.core.spec.UsageException;
import dev.sash.io.source.StoredFixedOptions;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.util.Collection;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.configuration.StateRecoveryOptions;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.checkpoint.OperatorState;
import org.apache.flink.runtime.state.filesystem.AbstractFsCheckpointStorageAccess;

/**
 * The metadata of a savepoint or a checkpoint. Reading it changes nothing.
 *
 * @param recovered whether high availability holds it, so that Flink restores it without being given its path
 */
public record Snapshot(String path, Collection<OperatorState> operators, boolean recovered) {
    /**
     * The snapshot that Flink will restore. The configured path counts only if high availability has no checkpoint:
     * a new leader is still given the first savepoint's path, and a last-state upgrade a path that names nothing.
     *
     * @throws UsageException if it cannot be read
     */
    public static Optional<Snapshot> toRestore(ReadableConfig configuration) {
        return inHighAvailability(configuration)
                .or(() -> configuration
                        .getOptional(StateRecoveryOptions.SAVEPOINT_PATH)
                        .filter(path -> !path.isBlank())
                        .map(Snapshot::read));
    }

    public static Optional<Snapshot> inHighAvailability(ReadableConfig configuration) {
        return HighAvailabilityStore.latestCheckpoint(configuration)
                .map(latest -> new Snapshot(
                        latest.getExternalPointer(), latest.getOperatorStates().values(), true));
    }

    private static Snapshot read(String path) {
        try (DataInputStream in = new DataInputStream(
                new BufferedInputStream(AbstractFsCheckpointStorageAccess.resolveCheckpointPointer(path)
                        .getMetadataHandle()
                        .openInputStream()))) {
            return new Snapshot(
                    path,
                    Checkpoints.loadCheckpointMetadata(in, Snapshot.class.getClassLoader(), path)
                            .getOperatorStates(),
                    false);
        } catch (IOException | IllegalArgumentException e) {
            String why = Objects.requireNonNullElse(e.getMessage(), "its _metadata file is cut short");
            throw new UsageException("Cannot read the snapshot " + path + ": " + why, e);
        }
    }

    /** Empty if the source had finished, since Flink then keeps none of its state. */
    Optional<Map<String, String>> fixedOptions() {
        return operators.stream()
                .map(OperatorState::getCoordinatorState)
                .filter(Objects::nonNull)
                .flatMap(state -> StoredFixedOptions.findIn(state.getData()).stream())
                .findFirst();
    }
}
