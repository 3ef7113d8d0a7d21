package dev.sash.flink.approach.stock;

import dev.sash.api.shuffle.Routes;
import dev.sash.api.types.RecordTypes;
import dev.sash.core.record.Input;
import dev.sash.core.record.JoinRecord;
import dev.sash.core.record.Keyed;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.value.Times;
import dev.sash.core.value.WindowEdges;
import dev.sash.flink.spec.JobSpec;
import org.apache.flink.api.common.state.ListState;
import org.apache.flink.api.common.state.ListStateDescriptor;
import org.apache.flink.runtime.state.CheckpointableKeyedStateBackend;
import org.jspecify.annotations.Nullable;

/**
 * Passes a join's records on, each marked with whether a partner may lie in what was not read. A record waits here
 * while that is not known, but no longer than until the clock moves.
 */
final class JoinGate extends Gate<JoinRecord> {
    private static final long serialVersionUID = 1;

    private final JoinSpec join;
    private transient @Nullable WindowEdges calendarDays;
    private transient ListState<JoinRecord> waiting;
    private transient boolean mayHold;
    private transient long lastClock;

    JoinGate(JobSpec spec) {
        super(spec);
        join = (JoinSpec) spec.query();
    }

    @Override
    public void open() throws Exception {
        super.open();
        calendarDays = join instanceof JoinSpec.Window window && window.calendar() != null ? window.edges() : null;
        waiting = getPartitionedState(new ListStateDescriptor<>("waiting-records", RecordTypes.item(JoinRecord.class)));
        mayHold = true;
        lastClock = clock();
    }

    @Override
    void admit(Keyed keyed) throws Exception {
        JoinRecord record = (JoinRecord) keyed;
        if (join.mode().writesUnmatched(record.isLeft()) && !knowsWhatWasRead()) {
            waiting.add(record);
            mayHold = true;
        } else {
            pass(record);
        }
    }

    @Override
    void beforeWatermark(long settled) throws Exception {
        if (clock() > lastClock) {
            lastClock = clock();
            passWaiting();
        }
    }

    @Override
    protected void afterProgress() throws Exception {
        if (knowsWhatWasRead()) {
            passWaiting();
        }
    }

    /** Flink's tumbling windows all have one length, so a calendar's days are mapped onto those. */
    @Override
    long watermark() {
        return calendarDays == null ? settled() : calendarDays.evenFloor(clock()) - 1;
    }

    private boolean knowsWhatWasRead() {
        return isInformed() && Math.max(completeSince(Input.LEFT), completeSince(Input.RIGHT)) < Times.END;
    }

    private void passWaiting() throws Exception {
        if (!mayHold) {
            return;
        }
        mayHold = false;
        Object batchKey = getCurrentKey();
        Routes routes = new Routes(getRuntimeContext().getTaskInfo().getMaxNumberOfParallelSubtasks());
        for (int group : ((CheckpointableKeyedStateBackend<?>) getKeyedStateBackend()).getKeyGroupRange()) {
            setCurrentKey(routes.flinkKey(group));
            Iterable<JoinRecord> records = waiting.get();
            if (records != null) {
                records.forEach(this::pass);
                waiting.clear();
            }
        }
        setCurrentKey(batchKey);
    }

    private void pass(JoinRecord record) {
        long otherSince = completeSince(record.isLeft() ? Input.RIGHT : Input.LEFT);
        boolean partial = otherSince > Times.START
                && !record.key().isEmpty()
                && join.earliestPartner(record.isLeft(), record.time()) < otherSince;
        emit(
                partial ? record.withUnreadPartners() : record,
                calendarDays == null ? record.time() : calendarDays.evenFloor(record.time()));
    }
}
