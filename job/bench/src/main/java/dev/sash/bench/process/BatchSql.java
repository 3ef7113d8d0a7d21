package dev.sash.bench.process;

import dev.sash.bench.engine.Cluster;
import dev.sash.bench.load.Traffic;
import dev.sash.bench.load.Workload;
import dev.sash.bench.peer.JsonTables;
import dev.sash.core.spec.Pipeline;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.table.api.TableEnvironment;

/** A process that answers a workload's question with Flink SQL in batch mode, from CSV files to JSON. */
public final class BatchSql {
    private BatchSql() {}

    static Command command(Workload workload, List<Path> inputs, Path output) {
        List<String> arguments = new ArrayList<>(List.of(
                workload.pipeline().name(),
                workload.traffic().spread().name(),
                Long.toString(workload.window()),
                Long.toString(workload.slide()),
                output.toString()));
        inputs.forEach(input -> arguments.add(input.toString()));
        return Command.java(Command.LAUNCHER_OPTIONS, BatchSql.class.getName(), arguments);
    }

    public static void main(String[] args) throws InterruptedException, ExecutionException {
        Workload workload = new Workload(
                Pipeline.valueOf(args[0]),
                new Traffic(Traffic.Spread.valueOf(args[1]), 0, 0, 0),
                Long.parseLong(args[2]),
                Long.parseLong(args[3]));
        List<Map<String, String>> inputs = Arrays.stream(args, 5, args.length)
                .map(path -> Map.of("connector", "filesystem", "format", "csv", "path", path))
                .toList();
        Configuration configuration = Cluster.onLoopback();
        configuration.setString("execution.runtime-mode", "batch");
        configuration.setString("execution.batch-shuffle-mode", "ALL_EXCHANGES_PIPELINED");
        configuration.setString("jobmanager.scheduler", "Default");
        configuration.setString("parallelism.default", "1");
        configuration.setString("taskmanager.memory.managed.size", "3g");
        configuration.setString("table.local-time-zone", "UTC");
        new JsonTables(workload, inputs, Map.of("connector", "filesystem", "path", args[4]))
                .query(TableEnvironment.create(configuration))
                .execute()
                .await();
        System.exit(0);
    }
}
