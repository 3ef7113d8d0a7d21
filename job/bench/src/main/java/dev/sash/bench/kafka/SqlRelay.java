package dev.sash.bench.kafka;

import dev.sash.bench.load.Workload;
import dev.sash.bench.peer.Backend;
import dev.sash.bench.peer.Form;
import dev.sash.bench.peer.JsonTables;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.table.api.bridge.java.StreamTableEnvironment;

/** Flink SQL on RocksDB, with its own Kafka connector and JSON format. */
public record SqlRelay(Workload workload, Form form) implements Relay {
    @Override
    public String name() {
        return form.label() + " on Kafka, " + workload;
    }

    @Override
    public long fillTime() {
        return form == Form.PASS_THROUGH ? 0 : Relay.super.fillTime();
    }

    @Override
    public Running start(Setup setup) throws Exception {
        List<Map<String, String>> inputs =
                setup.inputs().stream().map(topic -> input(setup, topic)).toList();
        JsonTables json = new JsonTables(workload, inputs, output(setup));
        StreamExecutionEnvironment env =
                setup.cluster().environment(form.configuration(Backend.ROCKSDB), setup.commits());
        StreamTableEnvironment tables = StreamTableEnvironment.create(env);
        tables.createStatementSet()
                .add(form == Form.PASS_THROUGH ? json.passThrough(tables) : json.query(tables))
                .attachAsDataStream();
        return Running.of(setup.cluster().start(env.getStreamGraph().getJobGraph()));
    }

    private static Map<String, String> input(Setup setup, String topic) {
        Map<String, String> options = connector(setup, topic);
        options.put("format", "json");
        options.put("scan.startup.mode", "earliest-offset");
        options.put("properties.isolation.level", "read_committed");
        options.put("properties.max.poll.records", "4096");
        return options;
    }

    private static Map<String, String> output(Setup setup) {
        Map<String, String> options = connector(setup, setup.output());
        options.put("sink.delivery-guarantee", "exactly-once");
        options.put("sink.transactional-id-prefix", setup.output());
        options.put("properties.transaction.timeout.ms", "600000");
        Topics.PRODUCER_TUNING.forEach((name, value) -> options.put("properties." + name, value));
        return options;
    }

    private static Map<String, String> connector(Setup setup, String topic) {
        return new HashMap<>(
                Map.of("connector", "kafka", "topic", topic, "properties.bootstrap.servers", setup.servers()));
    }
}
