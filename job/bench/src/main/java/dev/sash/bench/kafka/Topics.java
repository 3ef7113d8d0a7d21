package dev.sash.bench.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.bench.load.Traffic;
import dev.sash.bench.load.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Topics of one partition on a broker of their own, and traffic in them as JSON. */
public final class Topics implements AutoCloseable {
    /** The event time that a filled topic covers. */
    static final long LENGTH = 480_000;

    /** What every peer's producer gets, as Sash's does, and the one that fills the topics. */
    static final Map<String, String> PRODUCER_TUNING = Map.of("batch.size", "262144", "linger.ms", "100");

    private final BrokerProcess broker;
    private final Admin admin;
    private final KafkaProducer<byte[], byte[]> producer;
    private final Map<Traffic, List<String>> filled = new HashMap<>();
    private int made;

    public Topics(Path scratch) throws IOException, InterruptedException {
        broker = new BrokerProcess(scratch);
        Map<String, Object> settings = new HashMap<>(Map.of("bootstrap.servers", servers()));
        admin = Admin.create(settings);
        settings.putAll(PRODUCER_TUNING);
        producer = new KafkaProducer<>(settings, new ByteArraySerializer(), new ByteArraySerializer());
    }

    String servers() {
        return broker.servers();
    }

    String create() throws InterruptedException, ExecutionException {
        String name = "topic-%03d".formatted(made++);
        admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
        return name;
    }

    /** A topic for each input of the workload, with its traffic. */
    List<String> filledWith(Workload workload) throws InterruptedException, ExecutionException {
        List<String> topics = filled.get(workload.traffic());
        if (topics == null) {
            topics = new ArrayList<>();
            while (topics.size() < workload.inputs().size()) {
                topics.add(create());
            }
            for (long index = 0; index < workload.traffic().recordsIn(LENGTH); index++) {
                send(topics.get((int) (index % topics.size())), workload, index);
            }
            producer.flush();
            filled.put(workload.traffic(), topics);
        }
        return topics;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A lost record shows when outputs are compared.
    void send(String topic, Workload workload, long index) {
        Traffic traffic = workload.traffic();
        String key = traffic.key(index);
        long time = traffic.time(index);
        String json = "{\"key\":\"" + key + "\",\"" + workload.valueField() + "\":" + traffic.value(index)
                + ",\"time\":" + time + "}";
        producer.send(new ProducerRecord<>(topic, 0, time, key.getBytes(UTF_8), json.getBytes(UTF_8)));
    }

    @Override
    public void close() {
        try (broker) {
            producer.close(Duration.ZERO);
            admin.close(Duration.ZERO);
        }
    }
}
