package dev.sash.bench;

import dev.sash.bench.meter.Settings;
import dev.sash.bench.meter.Span;
import dev.sash.bench.process.Command;
import dev.sash.bench.report.Line;
import dev.sash.bench.report.Page;
import dev.sash.bench.suite.Row;
import dev.sash.bench.suite.Suites;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.apache.flink.util.FileUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The benchmark's command: the table goes to standard output, and each measurement to standard error. */
@CommandLine.Command(
        name = "job/bench/run",
        description = "Measures Sash beside its peers and prints a Markdown table.",
        showDefaultValues = true,
        sortOptions = false)
public final class Bench implements Callable<Integer> {
    @Parameters(paramLabel = "ROWS", description = "Regular expressions. A row runs if its name begins with a match.")
    private List<Pattern> filters = List.of();

    @Option(names = "--list", description = "Print the names of the rows, and run none.")
    private boolean list;

    @Option(names = "--seconds", description = "The length of a measured span, which holds one checkpoint.")
    private double seconds = 4;

    @Option(names = "--warm-up", description = "The least seconds that a job runs before it is measured.")
    private double warmUp = 3;

    @Option(names = "--full-scale", description = "Give slow peers the whole traffic. This takes many hours.")
    private boolean fullScale;

    @Option(names = "--every-form", description = "Try each form of an engine peer, and report the fastest.")
    private boolean everyForm;

    @Option(names = "--alone", description = "Run no peers.")
    private boolean alone;

    @Option(names = "--seed", description = "The seed of the traffic.")
    private long seed = 1;

    @Option(names = "--file-events", description = "The size of the file rows; other processes follow it.")
    private long fileEvents = 10_000_000;

    @Option(names = "--jfr", paramLabel = "FOLDER", description = "Keep a flight recording of each measured span.")
    private @Nullable Path recordings;

    @Option(names = "--publish", description = "Put the rows into docs/performance.md and redraw its chart.")
    private boolean publish;

    @Option(names = "--help", usageHelp = true, description = "Print this text.")
    boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Bench()).execute(args));
    }

    @Override
    public Integer call() throws Exception {
        Path scratch = Files.createTempDirectory("sash-bench");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
            FileUtils.deleteDirectoryQuietly(scratch.toFile());
        }));
        Suites suites = new Suites(
                new Settings(seconds, warmUp, fullScale, everyForm, alone, seed, fileEvents, recordings, scratch));
        List<Row> chosen = suites.rows().stream().filter(this::isChosen).toList();
        if (chosen.isEmpty()) {
            System.err.println("No row matches " + filters + ". --list names them.");
            return 2;
        }
        if (list) {
            chosen.forEach(row -> System.out.println(row.id()));
            return 0;
        }
        if (recordings != null) {
            Span.startRecorder();
        }
        try {
            return measure(chosen, suites.rows().stream().map(Row::id).toList()) ? 0 : 1;
        } finally {
            suites.stop();
        }
    }

    private boolean isChosen(Row row) {
        return filters.isEmpty()
                || filters.stream().anyMatch(filter -> filter.matcher(row.id()).lookingAt());
    }

    /** Returns whether every row could be measured. One that fails does not cost the others their turn. */
    private boolean measure(List<Row> rows, List<String> order) {
        boolean all = true;
        System.out.println(Line.HEADER);
        for (Row row : rows) {
            try {
                Line line = Line.of(row.id(), row.measurement().call(), row.target());
                System.out.println(line);
                if (publish) {
                    Page.update(Command.ROOT.resolve("docs/performance.md"), List.of(line), order);
                }
            } catch (Exception e) {
                System.err.println(row.id() + " failed: " + org.apache.flink.util.ExceptionUtils.stringifyException(e));
                all = false;
            }
        }
        return all;
    }
}
