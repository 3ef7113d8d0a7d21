package dev.sash.bench.process;

import dev.sash.bench.meter.Cost;
import dev.sash.bench.meter.Cpu;
import dev.sash.bench.meter.Span;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A child process. */
public record Command(List<String> words, Map<String, String> environment) {
    /** The checkout, as the benchmark's launcher names it. */
    public static final Path ROOT = Path.of(System.getProperty("sash.root", "."));

    /** How {@code sash run} has its heap managed and its code compiled, for the processes that it is compared with. */
    public static final List<String> LAUNCHER_OPTIONS = List.of(
            "-XX:+UseParallelGC", "-XX:+UseTransparentHugePages", "-XX:InlineSmallCode=1000", "-XX:FreqInlineSize=150");

    /** A class of the benchmark or of its libraries. */
    public static Command java(List<String> jvmOptions, String mainClass, List<String> arguments) {
        List<String> words = new ArrayList<>();
        words.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        words.addAll(jvmOptions);
        words.add(mainClass);
        words.addAll(arguments);
        return new Command(words, Map.of("CLASSPATH", System.getProperty("java.class.path")));
    }

    /** {@code sash run}, by the launcher that users have. */
    public static Command sash(String jvmOptions, List<String> options) {
        List<String> words = new ArrayList<>(List.of(ROOT.resolve("job/sash").toString(), "run"));
        words.addAll(options);
        return new Command(words, Map.of("SASH_JAVA_OPTS", jvmOptions));
    }

    public Process start(Path log) throws IOException {
        ProcessBuilder builder =
                new ProcessBuilder(words).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        return builder.start();
    }

    /** Runs to its end, and returns what it cost from start to exit. */
    public Cost run(Path scratch, long events) throws IOException, InterruptedException {
        Path log = scratch.resolve("process.log");
        double cpu = Cpu.ofEndedChildren();
        long start = System.nanoTime();
        int status = start(log).waitFor();
        Cost cost = new Cost(events, Cpu.ofEndedChildren() - cpu, Span.secondsSince(start));
        if (status != 0) {
            throw new IllegalStateException(words + " ended with status " + status + ":\n" + Files.readString(log));
        }
        return cost;
    }
}
