package dev.sash.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.cli.Sash;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Runs the commands that a user would. An argument may be a list of arguments. */
final class Programs {
    private Programs() {}

    record Outcome(int status, String out, String err) {
        /** The output of a command that must have succeeded. */
        String ok() {
            assertThat(status).as("exit status after: %s%s", err, out).isZero();
            return out;
        }

        /** What a command that must have failed said. */
        String refusal() {
            assertThat(status).as("exit status after: %s%s", err, out).isNotZero();
            return err + out;
        }
    }

    static Outcome run(Object... command) {
        Path out = scratch("");
        Path err = scratch("");
        var builder =
                new ProcessBuilder(words(command)).redirectOutput(out.toFile()).redirectError(err.toFile());
        // No command reaches a cluster that its arguments do not name.
        builder.environment().keySet().removeIf(name -> name.startsWith("HELM_KUBE"));
        builder.environment().put("KUBECONFIG", scratch("").toString());
        try {
            Process process = builder.start();
            if (!process.waitFor(5, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError(builder.command() + " did not end");
            }
            return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
        } catch (IOException | InterruptedException e) {
            throw new AssertionError("Cannot run " + builder.command(), e);
        }
    }

    static Outcome sashCheck(Object... arguments) {
        return sash("check", List.of(arguments));
    }

    static Outcome sash(Object... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int status = Sash.commandLine()
                .setOut(new PrintWriter(out, true))
                .setErr(new PrintWriter(err, true))
                .execute(words(arguments));
        return new Outcome(status, out.toString(), err.toString());
    }

    static Outcome helmTemplate(String release, String namespace, Object... arguments) {
        return run("helm", "template", release, Project.CHART, "-n", namespace, List.of(arguments));
    }

    /** The chart's output, as a file. */
    static Path render(String release, String namespace, Object... arguments) {
        return scratch(helmTemplate(release, namespace, arguments).ok());
    }

    /** A private file that lasts as long as the tests. */
    static Path scratch(String content) {
        try {
            Path file = Files.writeString(Files.createTempFile("sash", ".yaml"), content);
            file.toFile().deleteOnExit();
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String[] words(Object... arguments) {
        return Arrays.stream(arguments)
                .flatMap(argument -> argument instanceof List<?> list
                        ? Arrays.stream(words(list.toArray()))
                        : Stream.of(argument.toString()))
                .toArray(String[]::new);
    }
}
