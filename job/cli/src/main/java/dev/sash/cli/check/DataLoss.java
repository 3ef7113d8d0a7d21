package dev.sash.cli.check;

import dev.sash.cli.cluster.Manifest;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.KafkaSpec;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.file.FileConnector;
import dev.sash.io.connector.kafka.KafkaOutputs;
import dev.sash.io.connector.socket.SocketConnector;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.HighAvailabilityOptions;
import org.apache.flink.configuration.StateRecoveryOptions;

/** Finds what would run, and then lose state or rows at a crash or an upgrade. */
record DataLoss(Manifest manifest, Settings settings, Findings findings) {
    private static final String DRAIN = "kubernetes.operator.job.drain-on-savepoint-deletion";

    void checkDeployment() {
        checkUpgrades();
        checkCheckpoints();
        if (settings.get(HighAvailabilityOptions.HA_MODE).equalsIgnoreCase("none")) {
            findings.problem("high-availability.type is not set, so a new JobManager pod would not find the latest"
                    + " checkpoint. Set it to kubernetes.");
        } else {
            requireLastingFolder(HighAvailabilityOptions.HA_STORAGE_PATH);
        }
    }

    void checkJob(JobSpec spec) {
        checkOutput("--output", spec.output());
        checkOutput("--rejects", spec.rejects());
        for (InputSpec input : spec.inputs()) {
            String option = "--" + input.input().label();
            if (input.connector() instanceof SocketConnector) {
                findings.problem(option + " is a socket, which cannot be read again after a restart. Use Kafka.");
            } else if (input.connector() instanceof FileConnector file) {
                noteIfUnmounted(option, file.path());
            }
        }
        String clientProperties = spec.kafka().configFile();
        if (clientProperties != null) {
            noteIfUnmounted("--kafka.config", clientProperties);
        }
        if (KafkaOutputs.areUsedBy(spec.io()) && spec.kafka().exactlyOnce()) {
            checkCommitInterval(clientProperties != null);
        }
    }

    private void checkCommitInterval(boolean timeoutMayBeRaised) {
        Optional<String> refusal = checkpointInterval()
                .flatMap(interval -> KafkaOutputs.intervalRefusal(interval, KafkaSpec.TRANSACTION_TIMEOUT));
        if (timeoutMayBeRaised) {
            refusal.ifPresent(words -> findings.note(words + " Make sure that --kafka.config raises that timeout."));
        } else {
            refusal.ifPresent(findings::problem);
        }
    }

    private Optional<Duration> checkpointInterval() {
        return settings.find(CheckpointingOptions.CHECKPOINTING_INTERVAL).filter(interval -> !interval.isZero());
    }

    private void checkUpgrades() {
        String mode = manifest.text("/spec/job/upgradeMode");
        if (manifest.isStateless()) {
            findings.problem("spec.job.upgradeMode is stateless" + (mode.isEmpty() ? " by default" : "")
                    + ", so every upgrade drops the state. Set it to savepoint.");
        }
        if (mode.equals("savepoint")
                || settings.find(CheckpointingOptions.SAVEPOINT_DIRECTORY).isPresent()) {
            requireLastingFolder(CheckpointingOptions.SAVEPOINT_DIRECTORY);
        }
        if (settings.isOn(DRAIN)) {
            findings.problem(DRAIN + " closes unfinished windows at the last savepoint. Remove it.");
        }
        if (manifest.root().at("/spec/job/allowNonRestoredState").asBoolean()) {
            findings.problem("spec.job.allowNonRestoredState lets a restore drop state in silence. Remove it.");
        }
        if (settings.get(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE)) {
            findings.problem(StateRecoveryOptions.SAVEPOINT_IGNORE_UNCLAIMED_STATE.key()
                    + " lets a restore drop state in silence. Remove it.");
        }
    }

    private void checkCheckpoints() {
        if (checkpointInterval().isEmpty()) {
            findings.problem(CheckpointingOptions.CHECKPOINTING_INTERVAL.key()
                    + " is not set. Checkpoints keep the state and commit the rows: set it to 10s or so.");
        }
        requireLastingFolder(CheckpointingOptions.CHECKPOINTS_DIRECTORY);
    }

    private void requireLastingFolder(ConfigOption<String> option) {
        settings.find(option)
                .filter(folder -> !folder.isBlank())
                .ifPresentOrElse(
                        folder -> requireLasting(option.key(), folder, Manifest.ROLES),
                        () -> findings.problem(option.key() + " is not set. Name a folder that outlives the pods."));
    }

    private void checkOutput(String option, OutputConnector location) {
        if (location instanceof FileConnector file) {
            requireLasting(option, file.path(), List.of("taskManager"));
        } else if (location instanceof ConsoleConnector) {
            findings.note(option + " goes to the TaskManagers' " + location + ", which ends with their pods.");
        }
    }

    private void requireLasting(String name, String location, List<String> roles) {
        VolumeKind volumeKind = VolumeKind.of(location, manifest, roles);
        if (volumeKind == VolumeKind.NODE) {
            findings.note(name + " is on a hostPath volume, which is safe only in a cluster of one node.");
        } else if (volumeKind != VolumeKind.LASTING) {
            findings.problem(name + " is on a pod's own disk (" + location
                    + ") and ends with it. Mount a PersistentVolumeClaim there in every pod, or use remote storage.");
        }
    }

    private void noteIfUnmounted(String option, String path) {
        if (VolumeKind.of(path, manifest, Manifest.ROLES) == VolumeKind.IMAGE) {
            findings.note(option + " " + path + " is not on a volume of every pod, so it must be in the image.");
        }
    }
}
