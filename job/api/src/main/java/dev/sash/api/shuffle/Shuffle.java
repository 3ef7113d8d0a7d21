package dev.sash.api.shuffle;

import dev.sash.api.clock.ClockedOperator;
import dev.sash.api.types.Batch;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import java.util.ArrayList;
import java.util.List;
import org.apache.flink.api.common.typeinfo.Types;
import org.apache.flink.runtime.state.KeyGroupRangeAssignment;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.datastream.DataStreamUtils;
import org.apache.flink.streaming.api.datastream.KeyedStream;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.OneInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Splits each batch into one for each subtask: its own keys' records, and all that concerns every key. Flink's key is not the user's:
 * it is an integer from {@link Routes} that hashes to a key group of the subtask. */
public final class Shuffle extends AbstractStreamOperator<Batch> implements OneInputStreamOperator<Batch, Batch> {
    private static final long serialVersionUID = 1L;

    private final boolean chained;
    private transient Routes routes;
    private transient int[] subtaskByGroup;
    private transient int[] flinkKeyBySubtask;

    private Shuffle(boolean chained) {
        this.chained = chained;
    }

    /** The stream that a {@link ClockedOperator} reads. With one subtask for good, nothing is serialized on the way. */
    public static KeyedStream<Batch, Integer> byKey(DataStream<Batch> batches) {
        boolean chained =
                batches.getParallelism() == 1 && Rescaling.staysAtOneSubtask(batches.getExecutionEnvironment());
        DataStream<Batch> shares = batches.transform("shuffle", Batch.TYPE, new Shuffle(chained))
                .uid("shuffle")
                .setParallelism(batches.getParallelism());
        return chained
                ? DataStreamUtils.reinterpretAsKeyedStream(shares, Batch::flinkKey, Types.INT)
                : shares.keyBy(Batch::flinkKey, Types.INT);
    }

    @Override
    public void open() throws Exception {
        super.open();
        int groups = getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks();
        if (chained && getRuntimeContext().getTaskInfo().getNumberOfParallelSubtasks() > 1) {
            throw new IllegalStateException(
                    "This job was built for parallelism 1. Submit it again with the new parallelism.");
        }
        // An autoscaler may give the next operator a parallelism other than this one's.
        int subtasks =
                chained ? 1 : getContainingTask().getEnvironment().getWriter(0).getNumberOfSubpartitions();
        routes = new Routes(groups);
        subtaskByGroup = new int[groups];
        flinkKeyBySubtask = new int[subtasks];
        for (int group = 0; group < groups; group++) {
            subtaskByGroup[group] = KeyGroupRangeAssignment.computeOperatorIndexForKeyGroup(groups, subtasks, group);
            flinkKeyBySubtask[subtaskByGroup[group]] = routes.flinkKey(group);
        }
    }

    @Override
    public void processElement(StreamRecord<Batch> element) {
        List<Item> items = element.getValue().items();
        List<List<Item>> shares = flinkKeyBySubtask.length == 1 ? List.of(items) : split(items);
        for (int subtask = 0; subtask < shares.size(); subtask++) {
            if (!shares.get(subtask).isEmpty()) {
                output.collect(new StreamRecord<>(new Batch(flinkKeyBySubtask[subtask], shares.get(subtask))));
            }
        }
    }

    private List<List<Item>> split(List<Item> items) {
        List<List<Item>> shares = new ArrayList<>();
        for (int subtask = 0; subtask < flinkKeyBySubtask.length; subtask++) {
            shares.add(new ArrayList<>());
        }
        for (Item item : items) {
            Keyed record = Keyed.orNull(item);
            if (record != null && !(record instanceof Rule rule && rule.isForEveryKey())) {
                shares.get(subtaskByGroup[routes.groupOf(record.key())]).add(item);
            } else if (item instanceof Reject) {
                shares.get(0).add(item);
            } else {
                shares.forEach(share -> share.add(item));
            }
        }
        return shares;
    }
}
