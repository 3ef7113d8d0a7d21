package dev.sash.cli.check;

import static org.apache.flink.configuration.CheckpointingOptions.CHECKPOINTS_DIRECTORY;

import dev.sash.cli.cluster.DeployedJob;
import dev.sash.cli.cluster.Manifest;
import dev.sash.core.record.Input;
import dev.sash.core.spec.UsageException;
import dev.sash.core.spec.WindowSpec;
import dev.sash.flink.options.Options;
import dev.sash.flink.restore.RestoreGuard;
import dev.sash.flink.spec.Approach;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.file.FileConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import java.io.PrintWriter;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The checks of one manifest: alone, beside others, and as an upgrade. */
final class Review {
    private final Manifest manifest;
    private final Findings findings = new Findings();
    private final Settings settings;
    private final @Nullable JobSpec spec;

    Review(Manifest manifest) {
        this.manifest = manifest;
        if (!manifest.text("/kind").equals(Manifest.KIND)) {
            findings.problem("kind must be " + Manifest.KIND + ". Sash needs a cluster of its own, and its exactly-once"
                    + " output cannot bear two copies of the job at once.");
        }
        Shape.check(manifest, findings);
        settings = new Settings(manifest, findings);
        Deployability.check(manifest, settings, findings);
        InitialSavepoint.check(manifest, findings);
        spec = parse(Secrets.check(manifest, findings).toArray(String[]::new), findings);
        var loss = new DataLoss(manifest, settings, findings);
        loss.checkDeployment();
        if (spec != null) {
            loss.checkJob(spec);
        }
    }

    Manifest manifest() {
        return manifest;
    }

    Findings findings() {
        return findings;
    }

    /** Two jobs of one name on one broker abort each other's transactions. */
    void checkBeside(Review other) {
        if (spec != null
                && other.spec != null
                && !manifest.isSameObject(other.manifest)
                && spec.output() instanceof KafkaConnector
                && spec.name().equals(other.spec.name())
                && Objects.equals(spec.kafka().servers(), other.spec.kafka().servers())) {
            findings.problem("--name " + spec.name() + " is also that of " + other.title()
                    + ". On one broker, each would abort the other's transactions.");
        }
    }

    /** Says whether the state of an older manifest can be restored under this one. */
    void checkUpgradeFrom(Manifest older) {
        checkUpgrade(older, older);
    }

    void checkUpgradeOf(DeployedJob job) {
        Optional<Manifest> stable = job.lastStable();
        if (stable.isPresent()) {
            checkUpgrade(stable.get(), job.lastReconciled());
        } else {
            InitialSavepoint.redeployment(job.lastReconciled(), manifest).ifPresent(findings::problem);
            findings.note("The cluster records only a spec that the job has refused, so this one is not compared: "
                    + job.cause().lines().findFirst().orElse(""));
        }
    }

    /**
     * @param older what the state was written under
     * @param applied what the operator has last acted on, and will compare this manifest with
     */
    private void checkUpgrade(Manifest older, Manifest applied) {
        var old = new Review(older);
        String from = "Upgrade from " + older.source() + ": ";
        int problemsBefore = findings.problemCount();
        InitialSavepoint.redeployment(applied, manifest).ifPresent(problem -> findings.problem(from + problem));
        if (settings.maxParallelism() != old.settings.maxParallelism()) {
            findings.problem(from + "pipeline.max-parallelism cannot change across a restore: it was "
                    + old.settings.maxParallelism() + " and is now " + settings.maxParallelism() + ".");
        }
        if (old.spec == null) {
            findings.problem(from + "its job options are not valid, so they cannot be compared.");
        } else if (spec != null) {
            RestoreGuard.problems(old.spec.fixedOptions(), spec.fixedOptions())
                    .forEach(problem -> findings.problem(from + problem));
            historyProblem(old.spec, spec).ifPresent(problem -> findings.problem(from + problem));
        }
        if (!settings.find(CHECKPOINTS_DIRECTORY).equals(old.settings.find(CHECKPOINTS_DIRECTORY))) {
            findings.note(from + "the checkpoints move to another folder. Keep the old one mounted and readable,"
                    + " since the job restores from a savepoint that the old job writes.");
        }
        if (manifest.isStateless()) {
            findings.problem(from + "the state is dropped, since the upgrade is stateless.");
        } else if (spec != null && findings.problemCount() == problemsBefore) {
            findings.note(from + "the state survives.");
        }
    }

    /** A rules file may lengthen the history, and only the job can read it. */
    private static Optional<String> historyProblem(JobSpec old, JobSpec now) {
        boolean hasRulesFile = now.input(Input.RULES)
                .filter(rules -> rules.connector() instanceof FileConnector)
                .isPresent();
        if (now.approach() != Approach.STATE
                && !hasRulesFile
                && old.query() instanceof WindowSpec before
                && now.query() instanceof WindowSpec after) {
            return RestoreGuard.historyProblem(before.maxWindow(), after);
        }
        return Optional.empty();
    }

    void print(PrintWriter out) {
        findings.print(title(), out);
    }

    private String title() {
        return manifest.source() + " (" + manifest.name() + ")";
    }

    private static @Nullable JobSpec parse(String[] arguments, Findings findings) {
        try {
            return Options.parse(arguments);
        } catch (UsageException e) {
            String.valueOf(e.getMessage()).lines().forEach(line -> findings.problem("spec.job.args: " + line));
            return null;
        }
    }
}
