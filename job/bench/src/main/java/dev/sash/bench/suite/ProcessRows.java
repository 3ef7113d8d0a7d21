package dev.sash.bench.suite;

import static dev.sash.bench.report.Outcome.figure;
import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;

import dev.sash.bench.load.Workload;
import dev.sash.bench.meter.Settings;
import dev.sash.bench.process.Command;
import dev.sash.bench.process.CsvTraffic;
import dev.sash.bench.process.EmptyJob;
import dev.sash.bench.process.Processes;
import dev.sash.bench.report.Outcome;
import dev.sash.bench.report.Target;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The suites {@code files}, {@code sockets} and {@code command}: {@code sash run} from start to exit. */
final class ProcessRows {
    private static final int STARTS = 3;

    private final Settings settings;
    private final Processes processes;

    ProcessRows(Settings settings) {
        this.settings = settings;
        this.processes = new Processes(settings);
    }

    List<Row> rows() {
        Shapes shapes = new Shapes(settings.seed());
        Workload sliding = shapes.uniform(SLIDING, 10_000);
        List<Workload> workloads = List.of(
                shapes.uniform(ROLLING, 10_000),
                sliding,
                shapes.unique(INTERVAL_JOIN),
                shapes.unique(WINDOW_JOIN),
                shapes.unique(TTL_JOIN));
        List<Row> rows = new ArrayList<>();
        for (Workload workload : workloads) {
            rows.add(new Row("files/" + workload.pipeline().label(), Target.atLeast(2), () -> files(workload)));
        }
        for (Workload workload : workloads) {
            rows.add(new Row("sockets/" + workload.pipeline().label(), Target.NONE, () -> sockets(workload)));
        }
        rows.add(new Row("command/shuffled-10x-file", Target.atMost(1.5), () -> shuffled(sliding)));
        rows.add(new Row("command/start-up", Target.atMost(1.3), this::startUp));
        return rows;
    }

    private Outcome files(Workload workload) throws IOException, InterruptedException {
        CsvTraffic traffic = new CsvTraffic(workload, settings.fileEvents(), false);
        Processes.Result sash = processes.sashOnFiles(traffic, List.of());
        if (settings.alone()) {
            return Outcome.alone(figure(sash.cost().perCpuSecond()), "");
        }
        Processes.Result sql = processes.batchSql(traffic);
        String note = Notes.equal(sash.answer(), sql.answer()) + "; " + times(sash, sql);
        return Outcome.ofRates(sash.cost(), "SQL in batch mode", sql.cost(), note);
    }

    private Outcome shuffled(Workload workload) throws IOException, InterruptedException {
        List<String> heap = List.of("-Xmx1g");
        long records = settings.fileEvents() / 2;
        Processes.Result small = processes.sashOnFiles(new CsvTraffic(workload, records, true), heap);
        Processes.Result large = processes.sashOnFiles(new CsvTraffic(workload, 10 * records, true), heap);
        long shared = small.answer()
                .digest()
                .checkEqual(large.answer().digest(), workload.traffic().clockBefore(records));
        return new Outcome(
                figure(large.cost().perCpuSecond()),
                figure((double) records) + " events",
                figure(small.cost().perCpuSecond()),
                small.cost().perCpuSecond() / large.cost().perCpuSecond(),
                "the result is the cost per event; sliding, 1 GB heap; %s rows equal; %s"
                        .formatted(figure((double) shared), times(large, small)));
    }

    private Outcome sockets(Workload workload) throws IOException, InterruptedException {
        CsvTraffic traffic = new CsvTraffic(workload, settings.fileEvents() / 5, false);
        Processes.Result socket = processes.sashOnSockets(traffic);
        Processes.Result file = processes.sashOnFiles(traffic, List.of());
        String note = Notes.equal(socket.answer(), file.answer()) + "; " + times(socket, file);
        return Outcome.ofRates(socket.cost(), "the same lines in files", file.cost(), note);
    }

    private Outcome startUp() throws IOException, InterruptedException {
        String example = Command.ROOT.resolve("job/examples/payments").toString();
        Command sash = processes.sash(
                List.of(),
                List.of(
                        "--pipeline",
                        "rolling",
                        "--events",
                        example + "/payments.csv",
                        "--rules",
                        example + "/rules.csv"));
        Command empty = Command.java(Command.LAUNCHER_OPTIONS, EmptyJob.class.getName(), List.of());
        double own = medianSeconds(sash);
        double other = medianSeconds(empty);
        return new Outcome(
                figure(own) + " s",
                "an empty Flink job",
                figure(other) + " s",
                own / other,
                "median of " + STARTS + "; only Sash has a class archive");
    }

    private double medianSeconds(Command command) throws IOException, InterruptedException {
        double[] seconds = new double[STARTS];
        for (int i = 0; i < STARTS; i++) {
            seconds[i] = command.run(settings.scratch(), 0).wallSeconds();
        }
        Arrays.sort(seconds);
        return seconds[STARTS / 2];
    }

    private static String times(Processes.Result one, Processes.Result other) {
        return figure(one.cost().wallSeconds()) + " s against "
                + figure(other.cost().wallSeconds()) + " s";
    }
}
