package dev.sash.io.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import dev.sash.io.fetch.SplitDiscovery;
import dev.sash.io.fetch.SplitDiscovery.Known;
import dev.sash.io.testing.Broker;
import dev.sash.io.testing.Specs;
import java.util.List;
import org.apache.kafka.common.Uuid;
import org.junit.jupiter.api.Test;

class TopicWatchTest {
    @Test
    void aTopicThatHasGainedAnIdIsTheSameAndIsKnownByItFromThenOn() {
        Broker broker = Broker.shared();
        String topic = broker.topic("events", 2);
        Uuid id = KafkaClients.answer(
                        broker.admin().describeTopics(List.of(topic)).allTopicNames())
                .get(topic)
                .topicId();

        Known withoutId = new Known(Uuid.ZERO_UUID.toString(), 2, Times.START);

        try (TopicWatch watch = new TopicWatch(Specs.kafka(broker.servers()), topic, Input.EVENTS, withoutId)) {
            SplitDiscovery.Findings findings = watch.look();

            assertThat(findings.known()).isEqualTo(new Known(id.toString(), 2, Times.START));
            assertThat(findings.splits()).isEmpty();
            assertThat(watch.look()).isNull();
        }
        assertThat(Topics.differ(id, Uuid.ZERO_UUID))
                .as("an older broker's answer")
                .isFalse();
    }
}
