package dev.sash.bench.kafka;

import dev.sash.bench.process.Command;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.kafka.common.Uuid;

/** A Kafka broker on loopback, in a process of its own so that its CPU time counts for no contender. */
final class BrokerProcess implements AutoCloseable {
    private static final List<String> JVM_OPTIONS = List.of("-Xmx1g", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1");

    private final String servers = freeAddress();
    private final Process process;

    BrokerProcess(Path scratch) throws IOException, InterruptedException {
        Path folder = Files.createDirectory(scratch.resolve("kafka"));
        String settings = Files.writeString(folder.resolve("server.properties"), """
                process.roles=broker,controller
                node.id=1
                listeners=PLAINTEXT://%1$s,CONTROLLER://%2$s
                advertised.listeners=PLAINTEXT://%1$s
                controller.listener.names=CONTROLLER
                controller.quorum.voters=1@%2$s
                log.dirs=%3$s
                log.retention.ms=-1
                offsets.topic.replication.factor=1
                offsets.topic.num.partitions=1
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                group.initial.rebalance.delay.ms=0
                """.formatted(
                                servers, freeAddress(), folder.resolve("logs")))
                .toString();
        String id = Uuid.randomUuid().toString();
        Command.java(JVM_OPTIONS, "kafka.tools.StorageTool", List.of("format", "--cluster-id=" + id, "-c", settings))
                .run(folder, 0);
        process = Command.java(JVM_OPTIONS, "kafka.Kafka", List.of(settings)).start(folder.resolve("broker.log"));
    }

    private static String freeAddress() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getInetAddress().getHostAddress() + ":" + socket.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    String servers() {
        return servers;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
