package dev.sash.io.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.fetch.Split;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.Specs;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;

class GroupOffsetsTest {
    /** The client has yet to connect, so the first commit is still under way when the second comes and it closes. */
    @Test
    void theLastOffsetsArriveBeforeTheClientCloses() {
        Broker broker = Broker.shared();
        String topic = broker.topic("events", 1);
        IoSpec job = Specs.job(Specs.windows(60_000, 0), Specs.EVENT_TIME, 1000, broker.servers(), Input.EVENTS);

        try (Topics topics = new Topics(job.kafka())) {
            GroupOffsets offsets = new GroupOffsets(job, topic, topics);
            offsets.commit(List.of(Split.Records.unread(Input.EVENTS, 0, 1, Times.START)));
            offsets.commit(List.of(Split.Records.unread(Input.EVENTS, 0, 2, Times.START)));
            offsets.awaitLast();
        }

        assertThat(KafkaClients.answer(
                        broker.admin().listConsumerGroupOffsets(job.name()).partitionsToOffsetAndMetadata()))
                .isEqualTo(Map.of(new TopicPartition(topic, 0), new OffsetAndMetadata(2)));
    }
}
