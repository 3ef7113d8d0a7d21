package dev.sash.io.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.record.Input;
import dev.sash.core.value.Times;
import dev.sash.flink.options.Options;
import dev.sash.io.source.EnumeratorState.Known;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.testing.Broker;
import java.util.List;
import java.util.Map;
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
        JobSpec job = Options.parse(
                "--pipeline=rolling",
                "--window=1min",
                "--events=kafka:" + topic,
                "--kafka.servers=" + broker.servers());
        Known withoutId = new Known(Uuid.ZERO_UUID.toString(), 2, Times.START);

        try (TopicWatch watch = new TopicWatch(job, job.inputs(), Map.of(Input.EVENTS, withoutId))) {
            TopicWatch.Findings findings = watch.look();

            assertThat(findings.known()).isEqualTo(Map.of(Input.EVENTS, new Known(id.toString(), 2, Times.START)));
            assertThat(findings.splits()).isEmpty();
            assertThat(watch.look()).isNull();
        }
        assertThat(Topics.differ(id, Uuid.ZERO_UUID))
                .as("an older broker's answer")
                .isFalse();
    }
}
