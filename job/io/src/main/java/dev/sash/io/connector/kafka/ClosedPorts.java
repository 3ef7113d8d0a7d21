package dev.sash.io.connector.kafka;

import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.Socket;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.stream.Stream;
import org.apache.kafka.common.utils.Utils;

/** Tells an unknown host or a refused connection from other faults, which Kafka's clients report alike. */
final class ClosedPorts {
    private static final int CONNECT_MILLIS = 1_000;

    private ClosedPorts() {}

    /** Whether every server of a {@code bootstrap.servers} list refuses a connection. Any doubt is a no. */
    static boolean allRefuse(String servers) {
        return each(servers).allMatch(ClosedPorts::refuses);
    }

    /** Whether no server's name resolves, as before its Kubernetes service exists. */
    static boolean allUnknown(String servers) {
        return each(servers)
                .map(Utils::getHost)
                .allMatch(host -> host != null && new InetSocketAddress(host, 0).isUnresolved());
    }

    private static Stream<String> each(String servers) {
        return Arrays.stream(servers.split(",")).map(String::strip);
    }

    private static boolean refuses(String server) {
        String host = Utils.getHost(server);
        Integer port = Utils.getPort(server);
        if (host == null || port == null) {
            return false;
        }
        try {
            InetAddress[] addresses = InetAddress.getAllByName(host);
            return Arrays.stream(addresses)
                    .filter(addresses[0].getClass()::isInstance) // Kafka too keeps to one version of IP.
                    .allMatch(address -> refuses(new InetSocketAddress(address, port)));
        } catch (UnknownHostException e) {
            return false;
        }
    }

    private static boolean refuses(InetSocketAddress address) {
        try (Socket socket = new Socket(Proxy.NO_PROXY)) {
            socket.connect(address, CONNECT_MILLIS);
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }
}
