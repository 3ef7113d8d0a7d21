package dev.sash.bench.sash;

import dev.sash.bench.load.Traffic;
import dev.sash.bench.load.Workload;
import dev.sash.core.record.Item;
import dev.sash.core.record.Rule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** The rules that go with a workload. None is longer than its window. */
public enum Rules {
    NONE,
    /** Each key has a length of its own, of at least half the workload's window. */
    ONE_FOR_EACH_KEY,
    /** As before, and every hundredth event's key gets a new length. */
    CHANGING,
    /** Every key has three named rules: a minute, an hour and the workload's window. */
    THREE_NAMED;

    private static final int EVENTS_PER_CHANGE = 100;

    List<Item> atStart(Workload workload) {
        List<Item> rules = new ArrayList<>();
        if (this == THREE_NAMED) {
            rules.add(named("minute", Duration.ofMinutes(1).toMillis()));
            rules.add(named("hour", Duration.ofHours(1).toMillis()));
            rules.add(named("longest", workload.window()));
        } else if (this != NONE) {
            for (int key = 0; key < workload.traffic().keys(); key++) {
                rules.add(new Rule(Traffic.keyName(key), Traffic.START - 1, length(workload, key, 3)));
            }
        }
        return rules;
    }

    /** Adds the rule that goes ahead of an event, if there is one. */
    void addBefore(long index, Workload workload, List<Item> items) {
        if (this == CHANGING && index % EVENTS_PER_CHANGE == 0) {
            Traffic traffic = workload.traffic();
            items.add(new Rule(traffic.key(index), traffic.clockBefore(index) + 1, length(workload, index, 4)));
        }
    }

    private static long length(Workload workload, long index, int draw) {
        return workload.window() - workload.traffic().random(index, draw) % (workload.window() / 2);
    }

    private static Rule named(String name, long window) {
        return new Rule(Rule.EVERY_KEY, name, Rule.UNTIMED, window, List.of(), null);
    }
}
