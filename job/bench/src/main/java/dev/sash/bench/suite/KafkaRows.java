package dev.sash.bench.suite;

import static dev.sash.bench.report.Outcome.figure;
import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;

import dev.sash.bench.engine.Engine;
import dev.sash.bench.kafka.Latency;
import dev.sash.bench.kafka.Relay;
import dev.sash.bench.kafka.Relays;
import dev.sash.bench.kafka.SashRelay;
import dev.sash.bench.kafka.SqlRelay;
import dev.sash.bench.kafka.StreamsRelay;
import dev.sash.bench.load.Answer;
import dev.sash.bench.load.Workload;
import dev.sash.bench.meter.Cost;
import dev.sash.bench.meter.Settings;
import dev.sash.bench.peer.Form;
import dev.sash.bench.report.Outcome;
import dev.sash.bench.report.Target;
import dev.sash.bench.sash.Sash;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The suite {@code kafka}: JSON from topics to a topic. */
final class KafkaRows {
    private final Settings settings;
    private final Engine engine;
    private final Relays relays;
    private final List<Row> rows = new ArrayList<>();

    KafkaRows(Settings settings, Engine engine, Relays relays) {
        this.settings = settings;
        this.engine = engine;
        this.relays = relays;
    }

    List<Row> rows() {
        Shapes shapes = new Shapes(settings.seed());
        Workload rolling = shapes.uniform(ROLLING, 10_000);
        Workload sliding = shapes.uniform(SLIDING, 10_000);
        Workload interval = shapes.unique(INTERVAL_JOIN);
        addFlink(rolling, 10, rolling);
        addFlink(sliding, 4, rolling);
        addStreams(sliding, 10);
        addFlink(interval, 10, interval);
        addStreams(interval, 4);
        addFlink(shapes.unique(WINDOW_JOIN), 4, interval);
        addFlink(shapes.unique(TTL_JOIN), 4, interval);
        rows.add(new Row("kafka/rolling/latency", new Target(Target.Side.AT_MOST, 250, " ms"), () -> latency(rolling)));
        return rows;
    }

    /** Pipelines that read the same records share the pass-through of one of them. */
    private void addFlink(Workload workload, int scale, Workload sameRecords) {
        rows.add(new Row(id(workload, "sql"), Target.atLeast(5), () -> {
            Form form = settings.alone() ? Form.SQL : fastestSql(workload.scaledDown(settings.scale(scale)));
            return compare(workload, form.label() + " on RocksDB", scale, scaled -> new SqlRelay(scaled, form));
        }));
        rows.add(new Row(id(workload, "pass-through"), Target.atLeast(0.5), () -> {
            Cost sash = relays.measure(new SashRelay(workload)).cost();
            if (settings.alone()) {
                return Outcome.alone(figure(sash.perCpuSecond()), "");
            }
            Cost other =
                    relays.measure(new SqlRelay(sameRecords, Form.PASS_THROUGH)).cost();
            return Outcome.ofRates(sash, "SQL pass-through", other, "");
        }));
    }

    private Form fastestSql(Workload workload) throws Exception {
        Form fastest = Form.SQL;
        for (Form form : Form.of(workload.pipeline())) {
            if (form != Form.DATASTREAM && rate(workload, form) > rate(workload, fastest)) {
                fastest = form;
            }
        }
        return fastest;
    }

    private double rate(Workload workload, Form form) throws Exception {
        return relays.measure(new SqlRelay(workload, form)).cost().perCpuSecond();
    }

    private void addStreams(Workload workload, int scale) {
        rows.add(new Row(
                id(workload, "streams"),
                Target.atLeast(2),
                () -> compare(workload, "Kafka Streams", scale, StreamsRelay::new)));
    }

    private static String id(Workload workload, String peer) {
        return "kafka/" + workload.pipeline().label() + "/" + peer;
    }

    private Outcome compare(Workload workload, String name, int thinnedBy, Function<Workload, Relay> peer)
            throws Exception {
        Relays.Result sash = relays.measure(new SashRelay(workload));
        if (settings.alone()) {
            return Outcome.alone(figure(sash.cost().perCpuSecond()), "");
        }
        check(workload, sash.answer());
        int scale = settings.scale(thinnedBy);
        Workload scaled = workload.scaledDown(scale);
        Relays.Result other = relays.measure(peer.apply(scaled));
        return Outcome.ofRates(sash.cost(), name, other.cost(), check(scaled, other.answer()) + Notes.scale(scale));
    }

    /** Each side is held to the rows of Sash's engine, since their traffic may differ in scale. */
    private String check(Workload workload, Answer answer) throws Exception {
        return Notes.equal(answer, engine.answer(new Sash(workload), answer.completeBefore()));
    }

    private Outcome latency(Workload workload) throws Exception {
        double rate = relays.measure(new SashRelay(workload)).cost().perSecond() / 2;
        double[] millis = Latency.measure(relays, workload, rate, 3 * settings.seconds());
        double tail = millis[(int) (millis.length * 0.999)];
        String note = "at %s events a second, at least once; median %s ms"
                .formatted(figure(rate), figure(millis[millis.length / 2]));
        return new Outcome(figure(tail) + " ms at p99.9", "", "", tail, note);
    }
}
