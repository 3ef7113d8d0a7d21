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
        int partitions = 0;
        int allPartitions = 0;
        long watermark = Times.END;
        long confirmed = Times.START;
        long newest = Times.START;
        InputProgress.Silence silence = InputProgress.Silence.ENDLESS;
        long since = Times.START;
        boolean ended = true;
        for (InputProgress progress : latestByReader.values()) {
            partitions += progress.partitions();
            allPartitions = Math.max(allPartitions, progress.allPartitions());
            watermark = Math.min(watermark, progress.watermark());
            confirmed = Math.max(
                    Math.max(confirmed, progress.confirmed()), Math.min(newest, progress.newest()) - spec.maxDelay());
            newest = Math.max(newest, progress.newest());
            since = Math.max(since, progress.completeSince());
            ended &= progress.ended();
            silence = silence.and(progress.silence());
        }
        completeSince = since;
        accountedFor = partitions >= allPartitions;
        if (silent && watermark != Times.END) {
            wokeAt = wall;
        }
        silent = !ended && watermark == Times.END;
        if (!accountedFor) {
            time = Times.START;
        } else if (silent) {
            time = timeInSilence(newest, silence, wall);
        } else if (silence.idleFrom() >= wokeAt) {
            // Once a silent input has woken, a partition that is still idle may have a backlog on its way.
            time = ended ? watermark : Math.min(watermark, confirmed);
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
