package dev.sash.flink.streams;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.spec.UsageException;
import dev.sash.flink.testing.Jobs;
import dev.sash.io.testing.Broker;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.util.ExceptionUtils;

/** Short spellings for tests of whole jobs on streams. Times are seconds after a midnight long ago. */
final class Streams {
    static final long MIDNIGHT = Instant.parse("2021-01-25T00:00:00Z").toEpochMilli();
    static final long DAY = 86_400;

    private Streams() {}

    static String event(String key, int amount, long second) {
        return "{\"key\":\"" + key + "\",\"amount\":" + amount + ",\"time\":" + (MIDNIGHT + second * 1000) + "}";
    }

    static String rule(String key, String window, long second) {
        return "{\"key\":\"" + key + "\",\"window\":\"" + window + "\",\"time\":" + (MIDNIGHT + second * 1000) + "}";
    }

    /** A job on the shared broker, in which a partition is idle after 300 ms unless the options say otherwise. */
    static Jobs.Running onKafka(Configuration settings, String options) {
        String idle = options.contains("--idle-after") ? "" : " --idle-after 300ms";
        String delay = options.contains("--max-delay") ? "" : " --max-delay 100ms";
        return Jobs.start(
                settings,
                (options + idle + delay + " --kafka.servers " + Broker.shared().servers()).split(" "));
    }

    /** A failure that does not suppress restarts never ends a job with these settings. */
    static Configuration restarting(Configuration settings) {
        return settings.set(RestartStrategyOptions.RESTART_STRATEGY, "fixed-delay")
                .set(RestartStrategyOptions.RESTART_STRATEGY_FIXED_DELAY_ATTEMPTS, Integer.MAX_VALUE);
    }

    static List<String> field(String name, List<String> rows) {
        Pattern pattern = Pattern.compile("\"" + name + "\":\"?([^,\"}]*)");
        return rows.stream()
                .map(row -> {
                    Matcher value = pattern.matcher(row);
                    return value.find() ? value.group(1) : "";
                })
                .toList();
    }

    static List<String> sums(List<String> rows) {
        return field("sum", rows);
    }

    static String refusal(Jobs.Running job) {
        Throwable failure = job.awaitFailure();
        return ExceptionUtils.findThrowable(failure, UsageException.class)
                .orElseThrow(() -> new AssertionError("not a usage fault", failure))
                .getMessage();
    }

    static void awaitRead(Jobs.Running job, long records) {
        job.awaitThat(() -> job.metrics().total("recordsIn") >= records);
    }

    /** Waits until the clock waits for an input that has gone silent. */
    static void awaitSilence(Jobs.Running job, String input) {
        job.awaitThat(() -> job.metrics().totalsBy("waitedFor", "input").getOrDefault(input, 0L) > 0);
    }

    static void assertNothingLate(Jobs.Running job) {
        assertThat(job.rejects()).isEmpty();
        assertThat(job.rows()).noneMatch(row -> row.contains("\"late\""));
        assertThat(job.metrics().total("recordsLate")).isZero();
    }
}
