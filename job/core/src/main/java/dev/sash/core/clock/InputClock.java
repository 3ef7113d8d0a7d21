package dev.sash.core.clock;

import dev.sash.core.record.InputProgress;
import dev.sash.core.spec.ClockSpec;
import dev.sash.core.value.Times;
import java.util.HashMap;
import java.util.Map;

/** How far one input's time has come, by the latest progress report of each of its readers. */
final class InputClock {
    private final ClockSpec spec;
    private final Map<Integer, InputProgress> latestByReader = new HashMap<>();
    private long time = Times.START;
    private long completeSince = Times.START;
    private long wokeAt = Times.START;
    private boolean accountedFor;
    private boolean silent;

    InputClock(ClockSpec spec) {
        this.spec = spec;
    }

    void observe(InputProgress latest, long wall) {
        latestByReader.put(latest.reader(), latest);
        InputProgress all = InputProgress.none(latest.input(), 0, 0);
        for (InputProgress progress : latestByReader.values()) {
            all = all.and(progress, spec.maxDelay());
        }
        completeSince = all.completeSince();
        accountedFor = all.partitions() >= all.allPartitions();
        if (silent && all.watermark() != Times.END) {
            wokeAt = wall;
        }
        silent = !all.ended() && all.watermark() == Times.END;
        if (!accountedFor) {
            time = Times.START;
        } else if (silent) {
            time = timeInSilence(all.newest(), all.silence(), wall);
        } else if (all.silence().idleFrom() >= wokeAt) {
            // Once a silent input has woken, a partition that is still idle may have a backlog on its way.
            time = all.ended() ? all.watermark() : Math.min(all.watermark(), all.confirmed());
        }
    }

    /** Silence is no evidence that time has passed, unless the user has said so. */
    private long timeInSilence(long newest, InputProgress.Silence silence, long wall) {
        long delay = spec.maxDelay();
        if (newest == Times.START) {
            return spec.runsWhenQuiet() ? wall - delay : Times.START;
        }
        if (silence.duration() < delay) {
            return newest - delay;
        }
        return spec.runsWhenQuiet() ? Math.max(newest, Math.min(newest + silence.recordAge(), wall) - delay) : newest;
    }

    /** May go back, when an idle partition wakes. */
    long time() {
        return time;
    }

    long completeSince() {
        return completeSince;
    }

    /** Whether every partition has been heard of since the start. */
    boolean isAccountedFor() {
        return accountedFor;
    }

    boolean isSilent() {
        return silent;
    }
}
