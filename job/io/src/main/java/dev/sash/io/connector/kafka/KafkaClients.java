package dev.sash.io.connector.kafka;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.connector.KafkaSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.function.Supplier;
import org.apache.kafka.clients.CommonClientConfigs;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InterruptException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The properties of Kafka clients. They hold secrets, so call these methods in the process that connects, and keep
 * the result out of serialized fields and logs: only the {@link KafkaSpec}, which names the file, may travel.
 */
public final class KafkaClients {
    private static final Logger LOG = LoggerFactory.getLogger(KafkaClients.class);
    private static final long PAUSE_MILLIS = 2_000;

    private KafkaClients() {}

    /** The content of {@code --kafka.config}, with {@code --kafka.servers} laid over it. */
    public static Properties common(KafkaSpec kafka) {
        Properties properties = new Properties();
        properties.setProperty(CommonClientConfigs.ENABLE_METRICS_PUSH_CONFIG, "false");
        // Backoff still doubles up to a second. A short first one saves most of a start-up's waiting.
        properties.setProperty(CommonClientConfigs.RETRY_BACKOFF_MS_CONFIG, "20");
        if (kafka.configFile() != null) {
            load(kafka.configFile(), properties);
        }
        if (kafka.servers() != null) {
            properties.setProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, kafka.servers());
        }
        if (properties
                .getProperty(CommonClientConfigs.BOOTSTRAP_SERVERS_CONFIG, "")
                .isBlank()) {
            throw new UsageException(
                    "No Kafka brokers are named: give --kafka.servers, or bootstrap.servers in --kafka.config.");
        }
        return properties;
    }

    /**
     * For a consumer of committed records as bytes, which commits offsets only when told to. Its group is the job's
     * name unless the file sets {@code group.id}.
     */
    public static Properties consumer(KafkaSpec kafka, String jobName) {
        Properties properties = common(kafka);
        properties.putIfAbsent(ConsumerConfig.GROUP_ID_CONFIG, jobName);
        properties.setProperty(ConsumerConfig.ISOLATION_LEVEL_CONFIG, "read_committed");
        properties.setProperty(ConsumerConfig.ENABLE_AUTO_COMMIT_CONFIG, "false");
        properties.setProperty(ConsumerConfig.ALLOW_AUTO_CREATE_TOPICS_CONFIG, "false");
        properties.setProperty(ConsumerConfig.KEY_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
        properties.setProperty(ConsumerConfig.VALUE_DESERIALIZER_CLASS_CONFIG, ByteArrayDeserializer.class.getName());
        return properties;
    }

    /** The consumer group that the job commits its offsets to. */
    public static String group(IoSpec job) {
        return consumer(job.kafka(), job.name()).getProperty(ConsumerConfig.GROUP_ID_CONFIG);
    }

    public static Admin admin(KafkaSpec kafka) {
        return Admin.create(common(kafka));
    }

    /** Waits for an admin call, which has a timeout of its own, and throws what the broker answered. */
    public static <T> T answer(Future<T> call) {
        try {
            return call.get();
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        } catch (ExecutionException e) {
            throw e.getCause() instanceof KafkaException answer ? answer : new KafkaException(e);
        }
    }

    /** Repeats calls that time out, for as long as the brokers are away. An interrupt ends it. */
    public static <T> T untilAnswered(String subject, Supplier<T> calls) {
        while (true) {
            try {
                return calls.get();
            } catch (TimeoutException e) {
                pause(); // Before the warning, since closing a client also makes its calls time out.
                LOG.warn("Kafka does not answer for {}. Sash waits.", subject);
            }
        }
    }

    /** The rest between two tries. */
    static void pause() {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            throw new InterruptException(e);
        }
    }

    /** The settings of a topic or a broker; empty if this user may not read them. */
    static Optional<Config> settings(Admin admin, ConfigResource resource) {
        try {
            return Optional.ofNullable(
                    answer(admin.describeConfigs(List.of(resource)).all()).get(resource));
        } catch (AuthorizationException e) {
            return Optional.empty();
        }
    }

    private static void load(String file, Properties into) {
        try (InputStream in = Files.newInputStream(Path.of(file))) {
            into.load(in);
        } catch (NoSuchFileException e) {
            throw new UsageException("--kafka.config: there is no file " + file + ".", e);
        } catch (IOException | IllegalArgumentException e) {
            throw new UsageException("--kafka.config: cannot read " + file + " as Java properties: " + e, e);
        }
    }
}
