package dev.sash.io.connector.kafka;

import static dev.sash.io.connector.kafka.KafkaClients.answer;

import dev.sash.core.spec.UsageException;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.time.Deadline;
import org.apache.flink.util.TimeUtils;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.Node;
import org.apache.kafka.common.config.ConfigException;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.ApiException;
import org.apache.kafka.common.errors.AuthenticationException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.InvalidTopicException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicExistsException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.internals.Topic;
import org.apache.kafka.common.security.JaasContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Finds at start-up what Kafka's clients would otherwise retry for minutes, or for ever. */
public final class KafkaCheck {
    private static final int TIMEOUT_MILLIS = 8_000;
    private static final Logger LOG = LoggerFactory.getLogger(KafkaCheck.class);

    /** A broker or a topic is not there, and may be soon. */
    private static final class Absent extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Absent(String message) {
            super(message);
        }
    }

    private final Admin admin;
    private final IoSpec spec;
    private final List<String> problems = new ArrayList<>();
    private final List<String> absences = new ArrayList<>();

    private KafkaCheck(Admin admin, IoSpec spec) {
        this.admin = admin;
        this.spec = spec;
    }

    /**
     * Does nothing for a job that uses no topic. Creates the rejects topic that goes with the output, if it is missing.
     *
     * @param wait how long to wait for brokers or topics that are absent. Any other fault is refused at once
     * @throws UsageException if the brokers cannot be reached, refuse the login, lack a topic or allow no transactions
     */
    public static void check(IoSpec spec, Duration wait) {
        Deadline deadline = Deadline.fromNow(wait);
        while (true) {
            try {
                checkOnce(spec);
                return;
            } catch (Absent absent) {
                if (!deadline.hasTimeLeft()) {
                    String waited =
                            wait.isZero() ? "" : "\nThe job has waited " + TimeUtils.formatWithHighestUnit(wait) + ".";
                    throw new UsageException(absent.getMessage() + waited);
                }
                LOG.warn(
                        "The job waits for Kafka, up to {} s more. {}",
                        deadline.timeLeft().toSeconds(),
                        absent.getMessage());
                KafkaClients.pause();
            }
        }
    }

    private static void checkOnce(IoSpec spec) {
        Map<String, String> topics = topicsByOption(spec);
        if (topics.isEmpty()) {
            return;
        }
        Properties properties = KafkaClients.common(spec.kafka());
        String servers = properties.getProperty(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
        boolean waitsForBrokers = properties.containsKey(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG);
        Admin admin = connect(properties);
        try {
            if (!waitsForBrokers) {
                requireListener(servers);
            }
            new KafkaCheck(admin, spec).run(topics);
        } catch (AuthenticationException e) {
            throw new UsageException(
                    "Cannot log in to Kafka at " + servers + " with --kafka.config: " + e.getMessage(), e);
        } catch (TimeoutException e) {
            requireListener(servers);
            throw new Absent(
                    "Kafka at " + servers + " does not answer. Check --kafka.servers, the addresses that the brokers"
                            + " advertise, and security.protocol in --kafka.config.");
        } catch (RetriableException e) {
            throw new Absent("Kafka at " + servers + " answered: " + e.getMessage());
        } catch (KafkaException e) {
            throw new UsageException("Kafka at " + servers + " answered: " + e.getMessage(), e);
        } finally {
            admin.close(Duration.ZERO);
        }
    }

    private static void requireListener(String servers) {
        if (ClosedPorts.allRefuse(servers)) {
            throw new Absent("Kafka at " + servers
                    + " refused the connection: nothing listens there. Start the brokers, or check --kafka.servers.");
        }
    }

    private static Map<String, String> topicsByOption(IoSpec spec) {
        Map<String, Object> locations = new LinkedHashMap<>();
        for (InputSpec input : spec.inputs()) {
            locations.put("--" + input.input().label(), input.connector());
        }
        locations.put("--output", spec.output());
        locations.put("--rejects", spec.rejects());
        Map<String, String> topics = new LinkedHashMap<>();
        locations.forEach((option, location) -> {
            if (location instanceof KafkaConnector kafka) {
                topics.put(option, kafka.topic());
            }
        });
        return topics;
    }

    private static Admin connect(Properties properties) {
        if (!properties.containsKey(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG)) {
            properties.put(AdminClientConfig.DEFAULT_API_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
            properties.put(AdminClientConfig.REQUEST_TIMEOUT_MS_CONFIG, TIMEOUT_MILLIS);
        }
        try {
            return Admin.create(properties);
        } catch (KafkaException e) {
            String servers = properties.getProperty(AdminClientConfig.BOOTSTRAP_SERVERS_CONFIG);
            if (ClosedPorts.allUnknown(servers)) {
                throw new Absent(
                        "Kafka at " + servers + " cannot be found: no such host is known. Check --kafka.servers.");
            }
            // No cause is attached: the JAAS parser quotes the word that it stumbles on, which may be the password.
            throw new UsageException(
                    "Cannot set up a Kafka client from --kafka.servers and --kafka.config: " + why(e, properties));
        }
    }

    private static String why(KafkaException failure, Properties properties) {
        if (lacksLogin(properties)) {
            return "sasl.jaas.config is missing or malformed. Its form is:"
                    + " LOGIN_MODULE required username=\"...\" password=\"...\";";
        }
        return ExceptionUtils.getRootCauseMessage(failure);
    }

    private static boolean lacksLogin(Properties properties) {
        try {
            AdminClientConfig config = new AdminClientConfig(properties);
            if (config.getString(AdminClientConfig.SECURITY_PROTOCOL_CONFIG)
                    .toUpperCase(Locale.ROOT)
                    .startsWith("SASL")) {
                JaasContext.loadClientContext(config.values());
            }
            return false;
        } catch (ConfigException anotherFault) {
            return false;
        } catch (RuntimeException malformed) {
            return true;
        }
    }

    private void run(Map<String, String> topics) {
        Collection<Node> brokers = answer(admin.describeCluster().nodes());
        if (brokers.isEmpty()) {
            throw new Absent("Kafka has no broker that is ready.");
        }
        topics.forEach(this::checkTopic);
        if (spec.kafka().exactlyOnce() && KafkaOutputs.areUsedBy(spec)) {
            checkTransactions(brokers);
        }
        if (!problems.isEmpty()) {
            absences.addAll(problems);
            throw new UsageException(String.join("\n", absences));
        }
        if (!absences.isEmpty()) {
            throw new Absent(String.join("\n", absences));
        }
    }

    private void checkTopic(String option, String topic) {
        try {
            if (exists(topic)) {
                return;
            }
            boolean goesWithOutput = option.equals("--rejects")
                    && spec.output() instanceof KafkaConnector output
                    && topic.equals(output.rejectsTopic().topic());
            if (!goesWithOutput) {
                absences.add(option + ": Kafka has no topic " + topic + ".");
            } else if (problems.isEmpty() && absences.isEmpty()) {
                createRejectsTopic(topic);
            }
        } catch (AuthorizationException e) {
            problems.add(option + ": the Kafka user of --kafka.config may not use the topic " + topic + ".");
        } catch (InvalidTopicException e) {
            problems.add(option + ": " + topic + " is no valid name for a topic.");
        }
    }

    private boolean exists(String topic) {
        try {
            answer(admin.describeTopics(List.of(topic)).allTopicNames());
            return true;
        } catch (UnknownTopicOrPartitionException e) {
            return false;
        }
    }

    private void createRejectsTopic(String topic) {
        try {
            answer(admin.createTopics(List.of(new NewTopic(topic, Optional.empty(), Optional.empty())))
                    .all());
        } catch (ApiException e) {
            if (!(e instanceof TopicExistsException)) {
                absences.add("--rejects: Kafka has no topic " + topic + ", and will not create it (" + e.getMessage()
                        + "). Create it, or send rejects elsewhere.");
            }
        }
    }

    private void checkTransactions(Collection<Node> brokers) {
        ConfigResource broker = new ConfigResource(
                ConfigResource.Type.BROKER, brokers.iterator().next().idString());
        Optional<Config> config = KafkaClients.settings(admin, broker);
        long timeout = ProducerSettings.of(spec.kafka()).transactionTimeout();
        number(config, "transaction.max.timeout.ms")
                .filter(limit -> limit < timeout)
                .ifPresent(limit -> problems.add("The brokers allow transactions of at most " + limit
                        + " ms, and this job asks for " + timeout + ". Set transaction.timeout.ms in --kafka.config."));
        number(config, "transaction.state.log.replication.factor")
                .filter(copies -> copies > brokers.size() && !exists(Topic.TRANSACTION_STATE_TOPIC_NAME))
                .ifPresent(copies -> absences.add("Kafka cannot start transactions: it has " + brokers.size()
                        + " broker(s), and its transaction.state.log.replication.factor is " + copies
                        + ". Lower that and transaction.state.log.min.isr, or use --delivery at-least-once."));
    }

    private static Optional<Long> number(Optional<Config> config, String name) {
        return config.map(known -> known.get(name)).map(ConfigEntry::value).map(Long::valueOf);
    }
}
