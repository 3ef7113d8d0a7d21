package dev.sash.io.connector.kafka;

import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Split;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.apache.flink.api.common.time.Deadline;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Commits checkpointed offsets to the job's consumer group. No restore reads them, so a failure is just logged. */
final class GroupOffsets {
    private static final Logger LOG = LoggerFactory.getLogger(GroupOffsets.class);
    private static final Duration LAST_WAIT = Duration.ofSeconds(5);

    private final String group;
    private final String metadata;
    private final String topic;
    private final Topics topics;
    private Future<@Nullable Void> last = CompletableFuture.completedFuture(null);
    private Map<TopicPartition, OffsetAndMetadata> waiting = Map.of();

    GroupOffsets(IoSpec job, String topic, Topics topics) {
        this.group = KafkaClients.group(job);
        this.metadata = EarlierRuns.offsetMetadata(job);
        this.topic = topic;
        this.topics = topics;
    }

    /** One commit is under way at a time, so that an older one never overtakes a newer. */
    void commit(List<Split.Records> splits) {
        waiting = new HashMap<>();
        for (Split.Records split : splits) {
            if (split.position() != Split.Records.BEGINNING) {
                waiting.put(
                        new TopicPartition(topic, split.partition()),
                        new OffsetAndMetadata(split.position(), metadata));
            }
        }
        if (last.isDone()) {
            send();
        }
    }

    private void send() {
        if (!waiting.isEmpty()) {
            last = topics.commit(group, waiting)
                    .toCompletionStage()
                    .<@Nullable Void>handle(this::log)
                    .toCompletableFuture();
            waiting = Map.of();
        }
    }

    private @Nullable Void log(@Nullable Void unused, @Nullable Throwable failure) {
        if (failure != null) {
            LOG.warn("Cannot commit offsets of {} to the group {}: {}", topic, group, failure.toString());
        }
        return null;
    }

    /** Gives the final checkpoint's offsets a moment to arrive. */
    void awaitLast() {
        Deadline deadline = Deadline.fromNow(LAST_WAIT);
        try {
            last.get(deadline.timeLeft().toMillis(), TimeUnit.MILLISECONDS);
            send();
            last.get(deadline.timeLeft().toMillis(), TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException e) {
            log(null, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
