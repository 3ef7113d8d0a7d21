package dev.sash.bench.peer;

import dev.sash.bench.load.Workload;
import dev.sash.core.spec.Pipeline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.common.RuntimeExecutionMode;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.table.api.DataTypes;
import org.apache.flink.table.api.Schema;
import org.apache.flink.table.api.TableDescriptor;
import org.apache.flink.table.api.TableEnvironment;
import org.apache.flink.table.api.TablePipeline;

/**
 * {@link Queries} between Flink SQL's own connectors, with the fields of Sash's JSON rows.
 *
 * @param inputs the connector options of each of the workload's inputs
 */
public record JsonTables(Workload workload, List<Map<String, String>> inputs, Map<String, String> output) {
    public TablePipeline query(TableEnvironment tables) {
        declareInputs(tables);
        boolean batch = tables.getConfig().get(ExecutionOptions.RUNTIME_MODE) == RuntimeExecutionMode.BATCH;
        String query = batch ? Queries.inBatchMode(workload) : Queries.of(workload, "%s.millis");
        if (workload.pipeline().isJoin()) {
            return write(tables, """
                    SELECT k AS `key`,
                           CAST(ROW(k, left_v, left_ts) AS ROW<`key` STRING, `value` BIGINT, `time` BIGINT>) AS `left`,
                           CAST(ROW(k, right_v, right_ts) AS ROW<`key` STRING, `value` BIGINT, `time` BIGINT>) AS `right`
                    FROM (%s)""".formatted(query));
        }
        String own = workload.pipeline() == Pipeline.ROLLING ? "CAST(ts AS TIMESTAMP(3)) AS `time`, v AS amount," : "";
        return write(tables, """
                SELECT k AS `key`, %s ts - %s AS window_start, ts AS window_end, total AS `sum`, n AS `count`
                FROM (%s)""".formatted(own, Queries.interval(workload.window()), query));
    }

    /** Decodes each record and encodes it again. */
    public TablePipeline passThrough(TableEnvironment tables) {
        declareInputs(tables);
        List<String> selects = workload.inputs().stream()
                .map(input -> "SELECT k AS `key`, v AS `value`, millis AS `time` FROM " + Queries.table(input))
                .toList();
        return write(tables, String.join(" UNION ALL ", selects));
    }

    private void declareInputs(TableEnvironment tables) {
        for (int i = 0; i < inputs.size(); i++) {
            Schema.Builder schema = Schema.newBuilder()
                    .column("key", DataTypes.STRING())
                    .column(workload.valueField(), DataTypes.BIGINT())
                    .column("time", DataTypes.BIGINT())
                    .columnByExpression("ts", "CAST(TO_TIMESTAMP_LTZ(`time`, 3) AS TIMESTAMP(3))");
            if (workload.pipeline() != Pipeline.TTL_JOIN) {
                schema.watermark("ts", "ts - INTERVAL '1' SECOND");
            }
            String view = Queries.table(workload.inputs().get(i));
            tables.createTemporaryTable(
                    view + "_source",
                    descriptor(inputs.get(i)).schema(schema.build()).build());
            tables.executeSql("CREATE TEMPORARY VIEW %s AS SELECT `key` AS k, `%s` AS v, `time` AS millis, ts FROM %s"
                    .formatted(view, workload.valueField(), view + "_source"));
        }
    }

    private TablePipeline write(TableEnvironment tables, String query) {
        Map<String, String> options = new HashMap<>(output);
        options.put("format", "json");
        options.put("json.timestamp-format.standard", "ISO-8601");
        return tables.sqlQuery(query).insertInto(descriptor(options).build());
    }

    private static TableDescriptor.Builder descriptor(Map<String, String> options) {
        TableDescriptor.Builder descriptor = TableDescriptor.forConnector(options.get("connector"));
        options.forEach(descriptor::option);
        return descriptor;
    }
}
