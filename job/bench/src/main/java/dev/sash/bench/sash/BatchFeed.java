package dev.sash.bench.sash;

import dev.sash.api.types.Batch;
import dev.sash.bench.engine.Feed;
import dev.sash.bench.load.Digest;
import dev.sash.bench.load.Traffic;
import dev.sash.bench.load.Workload;
import dev.sash.core.bytes.Utf8;
import dev.sash.core.record.Event;
import dev.sash.core.record.Input;
import dev.sash.core.record.InputProgress;
import dev.sash.core.record.Item;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.RulesMark;
import dev.sash.core.row.JoinRow;
import dev.sash.core.row.Row;
import dev.sash.core.row.WindowRow;
import dev.sash.core.value.Amount;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.flink.api.connector.source.SourceOutput;

/** Traffic as Sash's readers would send it, and the way back from its rows to a digest. */
record BatchFeed(Workload workload, Rules rules) implements Feed<Batch> {
    private static final long ATTOS_PER_CENT = Amount.ATTOS_PER_UNIT / 100;

    @Override
    public int batchSize() {
        return Batch.FULL;
    }

    @Override
    public void begin(SourceOutput<Batch> output) {
        if (rules == Rules.NONE) {
            return;
        }
        List<Item> items = rules.atStart(workload);
        items.add(0, new RulesMark(RulesMark.LIVE, false));
        items.add(new RulesMark(RulesMark.LIVE, true));
        for (int from = 0; from < items.size(); from += Batch.FULL) {
            output.collect(new Batch(List.copyOf(items.subList(from, Math.min(items.size(), from + Batch.FULL)))));
        }
    }

    @Override
    public void emit(long from, long to, SourceOutput<Batch> output) {
        List<Item> items = new ArrayList<>(Batch.FULL + 16);
        long clock = workload.traffic().clockBefore(to);
        if (workload.pipeline().isJoin()) {
            for (long index = from; index < to; index++) {
                items.add(joinRecord(index));
            }
            items.add(InputProgress.upTo(Input.LEFT, clock));
            items.add(InputProgress.upTo(Input.RIGHT, clock));
        } else {
            for (long index = from; index < to; index++) {
                rules.addBefore(index, workload, items);
                items.add(event(index));
            }
            items.add(InputProgress.upTo(Input.EVENTS, clock));
        }
        output.collect(new Batch(items));
    }

    private Event event(long index) {
        Traffic traffic = workload.traffic();
        long cents = traffic.value(index);
        return new Event(
                traffic.key(index), traffic.time(index), new Amount(cents / 100, cents % 100 * ATTOS_PER_CENT));
    }

    private JoinRecord joinRecord(long index) {
        Traffic traffic = workload.traffic();
        String key = traffic.key(index);
        long time = traffic.time(index);
        Utf8 json = RecordText.of(key, time, traffic.value(index));
        return new JoinRecord(Traffic.isLeft(index) ? Input.LEFT : Input.RIGHT, key, time, json, null);
    }

    static void add(Row row, Digest digest) {
        int key = row.key().hashCode();
        if (row instanceof WindowRow total) {
            Amount own = total.amount();
            long sum = cents(Objects.requireNonNull(total.totals().narrowSum()));
            digest.addTotal(
                    key,
                    total.end(),
                    own == null ? 0 : cents(own),
                    sum,
                    total.totals().count());
        } else if (row instanceof JoinRow pair) {
            Utf8 left = Objects.requireNonNull(pair.left());
            Utf8 right = Objects.requireNonNull(pair.right());
            digest.addPair(
                    key,
                    RecordText.time(left),
                    RecordText.value(left),
                    RecordText.time(right),
                    RecordText.value(right));
        }
    }

    private static long cents(Amount amount) {
        return amount.units() * 100 + amount.attos() / ATTOS_PER_CENT;
    }
}
