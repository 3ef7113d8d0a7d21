package dev.sash.cli;

import dev.sash.cli.check.CheckCommand;
import dev.sash.cli.cluster.RestoreCommand;
import dev.sash.cli.cluster.SnapshotsCommand;
import dev.sash.cli.cluster.WaitCommand;
import dev.sash.cli.run.Exit;
import dev.sash.cli.run.RunCommand;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** The {@code sash} command. */
@Command(
        name = "sash",
        description = "Exact per-key dynamic windows and stream joins, on Apache Flink.",
        mixinStandardHelpOptions = true,
        footer = "%nSee 'sash COMMAND --help'.")
public final class Sash {
    private Sash() {}

    public static void main(String... args) {
        // Flink and Kafka stay silent; Sash's own warnings are for the user. These are read at the first logger.
        boolean verbose = List.of(args).contains("--verbose");
        logSetting("defaultLogLevel", verbose ? "info" : "off");
        logSetting("log.dev.sash", verbose ? "info" : "warn");
        logSetting("warnLevelString", verbose ? "WARN" : "sash:");
        logSetting("showThreadName", verbose);
        logSetting("showLogName", verbose);
        logSetting("showDateTime", verbose);
        System.exit(commandLine().execute(args));
    }

    private static void logSetting(String name, Object value) {
        System.getProperties().putIfAbsent("org.slf4j.simpleLogger." + name, value.toString());
    }

    public static CommandLine commandLine() {
        CommandLine sash = new CommandLine(new Sash())
                .addSubcommand(RunCommand.create())
                .addSubcommand(new CheckCommand())
                .addSubcommand(new WaitCommand())
                .addSubcommand(new SnapshotsCommand())
                .addSubcommand(new RestoreCommand())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((problem, args) -> refuse(problem))
                .setExecutionExceptionHandler((failure, command, parsed) -> Exit.explain(failure, command.getErr()));
        sash.getCommandSpec().version("sash " + Sash.class.getPackage().getImplementationVersion());
        return sash;
    }

    private static int refuse(ParameterException problem) {
        CommandLine command = problem.getCommandLine();
        if (command.getParent() == null && !(problem instanceof UnmatchedArgumentException)) {
            command.usage(command.getErr());
        } else {
            command.getErr()
                    .println("sash: " + problem.getMessage() + ". See '"
                            + command.getCommandSpec().qualifiedName() + " --help'");
        }
        return Exit.REFUSED;
    }
}
