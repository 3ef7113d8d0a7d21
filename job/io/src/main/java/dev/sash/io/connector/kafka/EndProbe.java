package dev.sash.io.connector.kafka;

import dev.sash.io.fetch.Handover;
import java.util.List;
import org.apache.kafka.clients.admin.ListOffsetsResult;
import org.apache.kafka.clients.admin.ListOffsetsResult.ListOffsetsResultInfo;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.common.IsolationLevel;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a handover told where its partition ends. An empty poll cannot say that: it looks the same when
 * the broker is down, or when committed records wait behind an open transaction. So this asks the
 * leader for the high watermark, and dates the answer by the question.
 */
final class EndProbe {
    /** Milliseconds between questions. */
    static final long INTERVAL = 250;

    private final TopicPartition partition;
    private final Handover handover;
    private @Nullable KafkaFuture<ListOffsetsResultInfo> answer;
    private long askedAt;
    private long least;

    EndProbe(TopicPartition partition, Handover handover) {
        this.partition = partition;
        this.handover = handover;
    }

    /** Asks for those that have no question open, so that one leader's silence delays no other. */
    static void ask(List<EndProbe> probes, Topics topics, long now) {
        List<EndProbe> free = probes.stream()
                .filter(probe -> probe.answer == null && !probe.handover.isClosed())
                .toList();
        if (!free.isEmpty()) {
            List<TopicPartition> partitions =
                    free.stream().map(probe -> probe.partition).toList();
            ListOffsetsResult result = topics.ask(partitions, OffsetSpec.latest(), IsolationLevel.READ_UNCOMMITTED);
            for (EndProbe probe : free) {
                probe.answer = result.partitionResult(probe.partition);
                probe.askedAt = now;
            }
        }
    }

    /** A question that failed is no evidence, and is asked again. */
    void collect() {
        if (answer != null && answer.isDone()) {
            if (!answer.isCompletedExceptionally()) {
                handover.setEnd(Math.max(least, KafkaClients.answer(answer).offset()), askedAt);
            }
            answer = null;
        }
    }

    /** Takes in what a fetch has shown, which may be newer than the last answer. */
    void reachesAtLeast(long offset) {
        least = Math.max(least, offset);
        Handover.End end = handover.end();
        if (least > end.position()) {
            handover.setEnd(least, end.asOf());
        }
    }
}
