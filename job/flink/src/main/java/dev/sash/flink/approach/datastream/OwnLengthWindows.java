package dev.sash.flink.approach.datastream;

import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.WindowEdges;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import org.apache.flink.api.common.ExecutionConfig;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.streaming.api.windowing.assigners.WindowAssigner;
import org.apache.flink.streaming.api.windowing.triggers.EventTimeTrigger;
import org.apache.flink.streaming.api.windowing.triggers.Trigger;
import org.apache.flink.streaming.api.windowing.windows.TimeWindow;

/** Sliding windows whose length is read from the element. */
final class OwnLengthWindows extends WindowAssigner<Object, TimeWindow> {
    private static final long serialVersionUID = 1L;

    private final WindowSpec spec;

    OwnLengthWindows(WindowSpec spec) {
        this.spec = spec;
    }

    /**
     * The windows that cover the share's time and end after its timestamp. A replayed share has the timestamp of the
     * rule that caused it, so it stays out of the windows that the rule came too late for.
     */
    @Override
    public Collection<TimeWindow> assignWindows(Object element, long timestamp, WindowAssignerContext context) {
        Share share = (Share) element;
        List<TimeWindow> windows = new ArrayList<>();
        WindowEdges edges = spec.edges();
        for (long end = edges.after(timestamp);
                edges.start(end, share.length()) <= share.time();
                end = edges.after(end)) {
            windows.add(new TimeWindow(edges.start(end, share.length()), end));
        }
        return windows;
    }

    @Override
    public Trigger<Object, TimeWindow> getDefaultTrigger() {
        return EventTimeTrigger.create();
    }

    @Override
    public TypeSerializer<TimeWindow> getWindowSerializer(ExecutionConfig config) {
        return new TimeWindow.Serializer();
    }

    @Override
    public boolean isEventTime() {
        return true;
    }

    @Override
    public String toString() {
        return "OwnLengthWindows(" + spec.slide() + ")";
    }
}
