package dev.sash.bench.suite;

import static dev.sash.bench.peer.Form.DATASTREAM;
import static dev.sash.bench.peer.Form.SQL;
import static dev.sash.bench.peer.Form.SQL_MINI_BATCH;
import static dev.sash.bench.peer.Form.SQL_TWO_PHASE;
import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;

import dev.sash.bench.engine.Engine;
import dev.sash.bench.engine.Trial;
import dev.sash.bench.load.Answer;
import dev.sash.bench.load.Workload;
import dev.sash.bench.meter.Cost;
import dev.sash.bench.meter.Settings;
import dev.sash.bench.peer.Backend;
import dev.sash.bench.peer.Form;
import dev.sash.bench.peer.Peer;
import dev.sash.bench.report.Outcome;
import dev.sash.bench.report.Target;
import dev.sash.bench.sash.Rules;
import dev.sash.bench.sash.Sash;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The suites {@code windows}, {@code joins} and {@code spill}: Sash's engine beside stock Flink's. */
final class PeerRows {
    private static final int STATE_OVER_MEMORY = 10;

    private final Settings settings;
    private final Engine engine;
    private final Shapes shapes;
    private final List<Row> rows = new ArrayList<>();

    /**
     * A cell's peer.
     *
     * @param form the fastest one, which {@code --every-form} checks
     * @param scale by how much its traffic is thinned, so that it fills its window in a few seconds
     */
    private record Stock(Backend backend, Form form, int scale, double target) {}

    PeerRows(Settings settings, Engine engine) {
        this.settings = settings;
        this.engine = engine;
        this.shapes = new Shapes(settings.seed());
    }

    List<Row> rows() {
        Workload rollingZipf = shapes.zipf(ROLLING);
        Workload slidingZipf = shapes.zipf(SLIDING);
        Stock[] forRollingZipf = {rocks(SQL, 100, 10), heap(SQL, 20, 2)};
        Stock[] forSlidingZipf = {rocks(SQL_TWO_PHASE, 20, 10), heap(SQL, 4, 2)};
        Workload rollingMillion = shapes.uniform(ROLLING, 1_000_000);
        Stock forRollingMillion = rocks(SQL, 20, 10);
        Workload intervalUnique = shapes.unique(INTERVAL_JOIN);
        Stock forIntervalUnique = rocks(DATASTREAM, 5, 10);

        passThrough("windows/pass-through", shapes.uniform(ROLLING, 1_000));
        add("windows/rolling/1k-keys", shapes.uniform(ROLLING, 1_000), rocks(SQL, 20, 300), heap(SQL, 20, 2));
        add("windows/rolling/zipf", rollingZipf, forRollingZipf);
        add("windows/rolling/1m-keys", rollingMillion, forRollingMillion, heap(SQL, 2, 2));
        add("windows/rolling/hot-key", shapes.hot(ROLLING), rocks(SQL, 200, 10), heap(SQL, 50, 2));
        addWithRules("windows/rolling", rollingZipf, forRollingZipf);
        add("windows/sliding/1k-keys", shapes.uniform(SLIDING, 1_000), rocks(SQL, 1, 3), heap(SQL_TWO_PHASE, 1, 1));
        add("windows/sliding/zipf", slidingZipf, forSlidingZipf);
        add(
                "windows/sliding/1m-keys",
                shapes.uniform(SLIDING, 1_000_000),
                rocks(DATASTREAM, 50, 10),
                heap(DATASTREAM, 10, 2));
        add("windows/sliding/hot-key", shapes.hot(SLIDING), rocks(SQL_TWO_PHASE, 1, 10), heap(SQL_TWO_PHASE, 1, 2));
        addWithRules("windows/sliding", slidingZipf, forSlidingZipf);

        add("joins/interval/unique", intervalUnique, forIntervalUnique, heap(DATASTREAM, 1, 2));
        add(
                "joins/interval/repeated",
                shapes.repeated(INTERVAL_JOIN),
                rocks(DATASTREAM, 1, 10),
                heap(DATASTREAM, 1, 2));
        add("joins/window/unique", shapes.unique(WINDOW_JOIN), rocks(DATASTREAM, 1, 10), heap(DATASTREAM, 1, 2));
        add("joins/window/repeated", shapes.repeated(WINDOW_JOIN), rocks(DATASTREAM, 1, 10), heap(DATASTREAM, 1, 2));
        add("joins/ttl/unique", shapes.unique(TTL_JOIN), rocks(SQL, 1, 10), heap(SQL_MINI_BATCH, 4, 2));
        add("joins/ttl/repeated", shapes.repeated(TTL_JOIN), rocks(SQL_MINI_BATCH, 1, 10), heap(SQL, 5, 2));

        spill("spill/rolling/1m-keys", rollingMillion, forRollingMillion);
        spill("spill/interval/unique", intervalUnique, forIntervalUnique);
        return rows;
    }

    private static Stock rocks(Form form, int scale, double target) {
        return new Stock(Backend.ROCKSDB, form, scale, target);
    }

    private static Stock heap(Form form, int scale, double target) {
        return new Stock(Backend.HEAP, form, scale, target);
    }

    private void add(String id, Workload workload, Stock... peers) {
        add(id, new Sash(workload), peers);
    }

    /** Stock Flink has no rules, so it keeps its fixed window. */
    private void addWithRules(String id, Workload workload, Stock... peers) {
        add(id + "/own-windows", new Sash(workload).with(Rules.ONE_FOR_EACH_KEY), peers);
        add(id + "/rule-changes", new Sash(workload).with(Rules.CHANGING), peers);
    }

    private void add(String id, Sash sash, Stock... peers) {
        for (Stock stock : peers) {
            String backend = stock.backend().name().toLowerCase(Locale.ROOT);
            rows.add(new Row(id + "/" + backend, Target.atLeast(stock.target()), () -> compare(sash, stock, "")));
        }
    }

    private void passThrough(String id, Workload workload) {
        rows.add(new Row(id, Target.NONE, () -> {
            Cost cost = engine.measure(new Peer(workload, Form.PASS_THROUGH, Backend.HEAP))
                    .cost();
            return new Outcome("", "pass-through", Outcome.figure(cost.perCpuSecond()), Double.NaN, "1,000 keys");
        }));
    }

    private void spill(String id, Workload workload, Stock stock) {
        rows.add(new Row(id, Target.atLeast(2), () -> {
            long kilobytes = engine.measure(new Sash(workload)).stateMemoryBytes() / STATE_OVER_MEMORY / 1024;
            Sash sash = new Sash(workload).with("--state-memory", kilobytes + "kb");
            long heap;
            try (Trial trial = engine.start(sash)) {
                engine.measure(sash, trial);
                heap = Engine.liveHeapBytes();
            }
            String sizes = "; `--state-memory` %d MB, %d MB of live heap in all".formatted(kilobytes >> 10, heap >> 20);
            return compare(sash, stock, sizes);
        }));
    }

    private Outcome compare(Sash sash, Stock stock, String more) throws Exception {
        Engine.Result own = engine.measure(sash);
        if (settings.alone()) {
            return Outcome.alone(Outcome.figure(own.cost().perCpuSecond()), more);
        }
        int scale = settings.scale(stock.scale());
        Workload workload = sash.workload().scaledDown(scale);
        Peer peer = fastest(workload, stock);
        Engine.Result other = engine.measure(peer);
        Answer answer = other.answer();
        String note = Notes.equal(answer, engine.answer(new Sash(workload), answer.completeBefore()));
        if (sash.rules() != Rules.NONE) {
            note = "peer has one fixed window, so rows differ";
        } else if (!sash.extra().isEmpty()) {
            Notes.equal(own.answer(), engine.measure(new Sash(sash.workload())).answer());
        }
        String name = peer.form().label() + " on " + peer.backend().label();
        return Outcome.ofRates(own.cost(), name, other.cost(), note + Notes.scale(scale) + more);
    }

    private Peer fastest(Workload workload, Stock stock) throws Exception {
        Peer best = new Peer(workload, stock.form(), stock.backend());
        for (Form form : settings.everyForm() ? Form.of(workload.pipeline()) : List.<Form>of()) {
            Peer peer = new Peer(workload, form, stock.backend());
            if (engine.measure(peer).cost().perCpuSecond()
                    > engine.measure(best).cost().perCpuSecond()) {
                best = peer;
            }
        }
        return best;
    }
}
