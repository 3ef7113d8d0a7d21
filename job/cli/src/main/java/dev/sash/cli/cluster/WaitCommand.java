package dev.sash.cli.cluster;

import dev.sash.cli.cluster.Rollout.Outcome;
import dev.sash.cli.cluster.Rollout.Progress;
import dev.sash.core.text.Durations;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code sash wait}. */
@Command(
        name = "wait",
        description = "Waits until a deployed job has completed a checkpoint under its current spec. Otherwise says"
                + " why, and exits with 1.",
        sortOptions = false)
public final class WaitCommand implements Callable<Integer> {
    private static final Duration POLL = Duration.ofSeconds(2);

    @Mixin
    private JobOptions options = new JobOptions();

    @Spec
    private @Nullable CommandSpec command;

    @Override
    public Integer call() throws InterruptedException {
        try (Cluster cluster = options.cluster.connect()) {
            return await(cluster, options, Objects.requireNonNull(command).commandLine());
        }
    }

    /** Reports each change of the job's progress, and returns the exit status. */
    static int await(Cluster cluster, JobOptions options, CommandLine console) throws InterruptedException {
        Rollout rollout = new Rollout(new FlinkRest(cluster));
        Instant deadline = Instant.now().plus(options.timeout);
        Progress shown = null;
        while (true) {
            Progress progress = rollout.judge(cluster.job(options.name));
            if (!progress.equals(shown)) {
                (progress.outcome() == Outcome.DONE ? console.getOut() : console.getErr())
                        .println(options.name + ": " + progress.words());
                shown = progress;
            }
            if (progress.outcome() != Outcome.PENDING) {
                return progress.outcome() == Outcome.DONE ? ExitCode.OK : ExitCode.SOFTWARE;
            }
            if (!Instant.now().isBefore(deadline)) {
                console.getErr()
                        .printf(
                                "%s: still waiting after %s. See 'kubectl -n %s logs deployment/%1$s'%n",
                                options.name, Durations.format(options.timeout.toMillis()), cluster.namespace());
                return ExitCode.SOFTWARE;
            }
            Thread.sleep(POLL.toMillis());
        }
    }
}
