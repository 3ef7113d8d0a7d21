package dev.sash.bench.process;

import dev.sash.bench.load.Answer;
import dev.sash.bench.load.JsonRows;
import dev.sash.bench.load.Workload;
import dev.sash.bench.meter.Cost;
import dev.sash.bench.meter.Settings;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.core.fs.CloseableRegistry;
import org.apache.flink.util.FileUtils;

/** Runs a contender as a process from start to exit, with JSON Lines in a file as its output. */
public final class Processes {
    private final Settings settings;
    private final Path output;
    private boolean built;

    /** What a process cost, and all that it wrote. */
    public record Result(Cost cost, Answer answer) {}

    public Processes(Settings settings) {
        this.settings = settings;
        this.output = settings.scratch().resolve("rows.jsonl");
    }

    public Result sashOnFiles(CsvTraffic traffic, List<String> jvmOptions) throws IOException, InterruptedException {
        List<String> files =
                traffic.files(settings.scratch()).stream().map(Path::toString).toList();
        return run("Sash on files", traffic, jvmOptions, options(traffic.workload(), files));
    }

    /** Each input gets a socket of its own. */
    public Result sashOnSockets(CsvTraffic traffic) throws IOException, InterruptedException {
        try (CloseableRegistry servers = new CloseableRegistry()) {
            List<String> addresses = new ArrayList<>();
            for (Path file : traffic.files(settings.scratch())) {
                ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                servers.registerCloseable(server);
                new Thread(() -> serve(server, file)).start();
                addresses.add("socket://" + server.getInetAddress().getHostAddress() + ":" + server.getLocalPort());
            }
            return run("Sash on sockets", traffic, List.of(), options(traffic.workload(), addresses));
        }
    }

    private static void serve(ServerSocket server, Path file) {
        try (Socket socket = server.accept()) {
            Files.copy(file, socket.getOutputStream());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public Result batchSql(CsvTraffic traffic) throws IOException, InterruptedException {
        return run(
                "Batch SQL", traffic, BatchSql.command(traffic.workload(), traffic.files(settings.scratch()), output));
    }

    /** {@code sash run}, which has been built before it is timed. */
    public Command sash(List<String> jvmOptions, List<String> options) throws IOException, InterruptedException {
        if (!built) {
            Command.sash("", List.of("--help")).run(settings.scratch(), 0);
            built = true;
        }
        return Command.sash(String.join(" ", jvmOptions), options);
    }

    private List<String> options(Workload workload, List<String> locations) {
        List<String> options = new ArrayList<>(workload.options());
        for (int i = 0; i < locations.size(); i++) {
            String input = "--" + workload.inputs().get(i);
            options.addAll(
                    List.of(input, locations.get(i), input + ".columns", "key," + workload.valueField() + ",time"));
        }
        options.addAll(List.of("--output", output.toString()));
        return options;
    }

    private Result run(String name, CsvTraffic traffic, List<String> jvmOptions, List<String> options)
            throws IOException, InterruptedException {
        List<String> all = new ArrayList<>(jvmOptions);
        Path recordings = settings.recordings();
        if (recordings != null) {
            Path file = Files.createDirectories(recordings)
                    .resolve((name + " " + traffic.workload() + " " + traffic.records()).replaceAll("\\W+", "-")
                            + ".jfr");
            all.add("-XX:StartFlightRecording=settings=profile,filename=" + file);
        }
        return run(name, traffic, sash(all, options));
    }

    private Result run(String name, CsvTraffic traffic, Command command) throws IOException, InterruptedException {
        FileUtils.deleteFileOrDirectory(output.toFile());
        Cost cost = command.run(settings.scratch(), traffic.records());
        System.err.printf(
                "  %s, %s: %,d events in %.1f s, with %.1f s of CPU%n",
                name, traffic.workload(), cost.events(), cost.wallSeconds(), cost.cpuSeconds());
        return new Result(cost, new Answer(JsonRows.digest(output), Long.MAX_VALUE));
    }
}
