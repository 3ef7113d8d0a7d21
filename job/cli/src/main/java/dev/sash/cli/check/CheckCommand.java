package dev.sash.cli.check;

import dev.sash.cli.cluster.Cluster;
import dev.sash.cli.cluster.ClusterOptions;
import dev.sash.cli.cluster.Manifest;
import dev.sash.core.spec.UsageException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code sash check}. */
@Command(
        name = "check",
        description = "Lists what would fail or lose data in FlinkDeployments. Exits with 2 if there is any.",
        sortOptions = false)
public final class CheckCommand implements Callable<Integer> {
    @Parameters(
            arity = "1..*",
            paramLabel = "FILE",
            description = "A manifest file, a folder, or - for standard input.")
    private List<Path> files = new ArrayList<>();

    @Option(names = "--from", paramLabel = "OLD", description = "Also say whether the state of this manifest survives.")
    private @Nullable Path from;

    @Option(names = "--live", description = "Also say whether the state of what the cluster runs survives.")
    private boolean live;

    @Mixin
    private ClusterOptions clusterOptions = new ClusterOptions();

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() {
        if (!live && clusterOptions.anyGiven()) {
            throw new UsageException("--kubeconfig, --context and --namespace need --live");
        }
        List<Review> reviews = read(files).stream().map(Review::new).toList();
        reviews.forEach(review -> reviews.forEach(review::checkBeside));
        if (from != null) {
            compareWithFile(reviews, from);
        }
        if (live) {
            compareWithCluster(reviews);
        }
        PrintWriter out = Objects.requireNonNull(command).commandLine().getOut();
        reviews.forEach(review -> review.print(out));
        out.flush();
        return reviews.stream().allMatch(review -> review.findings().problemCount() == 0)
                ? ExitCode.OK
                : ExitCode.USAGE;
    }

    private static List<Manifest> read(List<Path> paths) {
        List<Manifest> manifests = paths.stream()
                .flatMap(path -> Manifests.deployments(path).stream())
                .toList();
        if (manifests.isEmpty()) {
            throw new UsageException("There is no FlinkDeployment in "
                    + String.join(", ", paths.stream().map(Manifests::label).toList()));
        }
        return manifests;
    }

    private static void compareWithFile(List<Review> reviews, Path file) {
        List<Manifest> older = read(List.of(file));
        for (Review review : reviews) {
            Manifest manifest = review.manifest();
            List<Manifest> same = older.stream().filter(manifest::isSameObject).toList();
            boolean replacesTheOnlyOne = same.isEmpty() && older.size() == 1 && reviews.size() == 1;
            if (replacesTheOnlyOne && manifest.savepoint().isEmpty()) {
                review.findings()
                        .problem(
                                "The name or namespace differs from that in " + Manifests.label(file) + ", so this is a"
                                        + " new job with no state. Keep them, or set spec.job.initialSavepointPath.");
            } else if (replacesTheOnlyOne) {
                review.checkUpgradeFrom(older.get(0));
            } else if (same.isEmpty()) {
                noteNew(review, Manifests.label(file));
            }
            same.forEach(review::checkUpgradeFrom);
        }
    }

    private void compareWithCluster(List<Review> reviews) {
        try (Cluster cluster = clusterOptions.connect()) {
            for (Review review : reviews) {
                Manifest manifest = review.manifest();
                String place = manifest.namespace().isEmpty() ? cluster.namespace() : manifest.namespace();
                if (!manifest.name().isBlank()) {
                    cluster.find(place, manifest.name())
                            .ifPresentOrElse(review::checkUpgradeOf, () -> noteNew(review, "namespace " + place));
                }
            }
        }
    }

    private static void noteNew(Review review, String place) {
        String savepoint = review.manifest().savepoint();
        review.findings()
                .note("No job of this name is in " + place + ", so it starts "
                        + (savepoint.isEmpty() ? "with no state." : "from " + savepoint + "."));
    }
}
