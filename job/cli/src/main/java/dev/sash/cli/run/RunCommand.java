package dev.sash.cli.run;

import dev.sash.cli.check.Manifests;
import dev.sash.flink.options.Arguments;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.apache.flink.configuration.Configuration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.UsageMessageSpec;
import picocli.CommandLine.Option;

/** {@code sash run}: the job's options, and those that say how to run it here. */
@Command(
        name = "run",
        description = "Runs the job on an embedded Flink. Rows go to standard output, all else to standard error.",
        customSynopsis = "sash run [-f FILE] [--state-dir DIR] [-D KEY=VALUE]... OPTION...",
        footerHeading = "%nExamples:%n",
        footer = {
            "  sash run --pipeline rolling --events payments.csv --rules rules.csv",
            "  sash run --pipeline interval-join --join-mode anti --lower 0s --upper 15min \\",
            "      --left kafka:orders --right kafka:payments --kafka.servers localhost:9092"
        },
        exitCodeListHeading = "%nExit status:%n",
        exitCodeList = {"0:done", "1:failed", "2:bad options or an unreadable input", "3:done, with rejects"})
public final class RunCommand implements Callable<Integer> {
    @Option(
            names = "-f",
            paramLabel = "FILE",
            description = "Takes the options from a FlinkDeployment. Flags override them.")
    private @Nullable Path deployment;

    @Option(
            names = "--state-dir",
            paramLabel = "DIR",
            description = "Keeps checkpoints there, and resumes from them after a stop or a crash.")
    private @Nullable Path stateDir;

    @Option(
            names = "-D",
            paramLabel = "KEY=VALUE",
            description = "Sets Flink configuration, as in -D parallelism.default=4.")
    private Map<String, String> settings = new LinkedHashMap<>();

    @Option(names = "--verbose", description = "Shows the logs of Flink and Kafka.")
    private boolean verbose;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Shows this help.")
    boolean help;

    private final CommandSpec command = CommandSpec.forAnnotatedObject(this);

    private RunCommand() {}

    public static CommandLine create() {
        CommandSpec command = new RunCommand().command;
        OptionHelp help = new OptionHelp(command.options());
        Arguments.declareOn(command);
        command.usageMessage().autoWidth(true);
        CommandLine line = new CommandLine(command);
        line.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_OPTION_LIST, help);
        return line;
    }

    @Override
    public Integer call() throws Exception {
        CommandLine line = command.commandLine();
        PrintWriter err = line.getErr();
        Arguments deployed = deployment == null
                ? Arguments.parse()
                : Arguments.parse(Manifests.jobArguments(deployment).toArray(String[]::new));
        Arguments flags = Arguments.of(line.getParseResult());
        Options.Parsed options = Options.read(deployed, flags);
        JobSpec spec = flags.texts().containsKey("--rejects") ? options.spec() : Terminal.withoutFlood(options.spec());
        options.notes().forEach(note -> err.println("sash: " + note));
        try (CrashGuard crashes = new CrashGuard()) {
            return crashes.around(() -> run(spec, err));
        }
    }

    private int run(JobSpec spec, PrintWriter err) throws IOException {
        try (StateDir state = stateDir == null ? null : new StateDir(stateDir);
                Run run = new Run(spec, Configuration.fromMap(settings), state, err)) {
            return run.toEnd();
        } catch (IOException | RuntimeException e) {
            if (verbose) {
                e.printStackTrace(err);
            }
            throw e;
        }
    }
}
