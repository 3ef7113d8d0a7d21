package dev.sash.io.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import kafka.server.KafkaConfig;
import kafka.server.KafkaRaftServer;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.utils.Time;
import org.apache.kafka.common.utils.Utils;
import org.apache.kafka.metadata.storage.Formatter;
import org.apache.kafka.server.common.MetadataVersion;
import org.jspecify.annotations.Nullable;

/** The server behind a {@link Broker}: one KRaft node that is both broker and controller. */
final class BrokerServer implements AutoCloseable {
    private final String address = freeAddress();
    private final Map<String, String> settings = new HashMap<>();
    private final Path home;
    private KafkaRaftServer server;
    private @Nullable SecuredListener secured;

    BrokerServer(Map<String, String> overrides) {
        String controller = freeAddress();
        settings.put("process.roles", "broker,controller");
        settings.put("node.id", "1");
        settings.put("controller.quorum.voters", "1@" + controller);
        settings.put("controller.listener.names", "CONTROLLER");
        settings.put("listeners", "PLAINTEXT://" + address + ",CONTROLLER://" + controller);
        settings.put("listener.security.protocol.map", "PLAINTEXT:PLAINTEXT,CONTROLLER:PLAINTEXT,SASL_SSL:SASL_SSL");
        settings.put("auto.create.topics.enable", "false");
        // Tests send records with old timestamps.
        settings.put("log.retention.ms", "-1");
        // One node, started and stopped quickly.
        settings.put("offsets.topic.replication.factor", "1");
        settings.put("offsets.topic.num.partitions", "1");
        settings.put("transaction.state.log.replication.factor", "1");
        settings.put("transaction.state.log.min.isr", "1");
        settings.put("transaction.state.log.num.partitions", "1");
        settings.put("transaction.abort.timed.out.transaction.cleanup.interval.ms", "250");
        settings.put("group.initial.rebalance.delay.ms", "0");
        settings.put("broker.heartbeat.interval.ms", "200");
        settings.put("log.cleaner.dedupe.buffer.size", "2097152");
        settings.put("log.index.size.max.bytes", "1048576");
        settings.put("num.network.threads", "1");
        settings.put("num.io.threads", "2");
        settings.putAll(overrides);
        try {
            home = Files.createTempDirectory("sash-broker");
            format(home.resolve("data").toString());
        } catch (Exception e) {
            throw new IllegalStateException("Cannot prepare the broker's folder", e);
        }
        server = start();
    }

    String address() {
        return address;
    }

    synchronized void restart(Runnable whileDown) {
        stop();
        try {
            whileDown.run();
        } finally {
            server = start();
        }
    }

    synchronized SecuredListener secured() {
        if (secured == null) {
            secured = SecuredListener.create(freeAddress(), home, settings);
            restart(() -> {});
        }
        return secured;
    }

    @Override
    public synchronized void close() {
        stop();
        try {
            Utils.delete(home.toFile());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void format(String data) throws Exception {
        settings.put("log.dirs", data);
        new Formatter()
                .setPrintStream(new PrintStream(OutputStream.nullOutputStream()))
                .setNodeId(1)
                .setClusterId(Uuid.randomUuid().toString())
                .setControllerListenerName("CONTROLLER")
                .setReleaseVersion(MetadataVersion.LATEST_PRODUCTION)
                .addDirectory(data)
                .setMetadataLogDirectory(data)
                .run();
    }

    private KafkaRaftServer start() {
        KafkaRaftServer started = new KafkaRaftServer(new KafkaConfig(settings, false), Time.SYSTEM);
        started.startup();
        return started;
    }

    private void stop() {
        server.shutdown();
        server.awaitShutdown();
    }

    private static String freeAddress() {
        InetAddress loopback = InetAddress.getLoopbackAddress();
        try (ServerSocket socket = new ServerSocket(0, 1, loopback)) {
            return loopback.getHostAddress() + ":" + socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
