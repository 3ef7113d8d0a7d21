package dev.sash.flink.encode;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import dev.sash.io.testing.Broker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.IsolationLevel;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MessageKeyTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            --rules RULES                       ; a\\|b a a|b
            --rules RULES --events.key key,shop ; a\\|b|s a|s
            --approach state                    ; a|b a
            """)
    void rowsOfDifferentKeysOrRulesHaveDifferentKafkaKeys(String options, String keys, @TempDir Path folder)
            throws IOException {
        Broker broker = Broker.shared();
        String topic = broker.topic("rows", 1);
        Path events = Files.writeString(
                folder.resolve("e.csv"), "key,shop,amount,time\na|b,s,1,2024-03-04\na,s,1,2024-03-04\n");
        Path rules = Files.writeString(folder.resolve("r.csv"), "key,name,window\na,b,1h\n");
        String all = "--pipeline rolling --window 1min --events " + events + " --output kafka:" + topic
                + " --kafka.servers " + broker.servers() + " " + options.replace("RULES", rules.toString());
        broker.create(topic + ".rejects", 1, Map.of());
        Configuration settings =
                Jobs.parallel(1).set(CheckpointingOptions.CHECKPOINTING_INTERVAL, Duration.ofMillis(100));

        try (Jobs.Running job = Jobs.start(settings, all.split(" "))) {
            job.awaitEnd();
        }

        broker.awaitValues(topic, keys.split(" ").length);
        assertThat(broker.records(topic, IsolationLevel.READ_COMMITTED))
                .extracting(ConsumerRecord::key)
                .containsExactlyInAnyOrder(keys.split(" "));
    }
}
