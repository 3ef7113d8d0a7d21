package dev.sash.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A Kubernetes API server on loopback that gives each path a fixed answer. Its context's namespace is {@code pay}. */
public final class MockApiServer implements AutoCloseable {
    public static final String JOBS = "/apis/flink.apache.org/v1beta1/namespaces/%s/flinkdeployments/";

    private final HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    private final Map<String, Answer> answers = new ConcurrentHashMap<>();
    private final List<Request> requests = new CopyOnWriteArrayList<>();

    private record Answer(int status, String body) {}

    public record Request(String method, String path, String body) {}

    public MockApiServer() throws IOException {
        server.createContext("/", exchange -> {
            var request = new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI().getPath(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            requests.add(request);
            Answer answer = answers.getOrDefault(
                    request.method + " " + request.path, answers.getOrDefault(request.path, new Answer(404, "")));
            byte[] body = answer.body.getBytes(UTF_8);
            exchange.sendResponseHeaders(answer.status, body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    public Path kubeconfig(Path folder) throws IOException {
        return Files.writeString(
                folder.resolve("kubeconfig"), """
                current-context: mock
                contexts: [{name: mock, context: {cluster: mock, user: mock, namespace: pay}}]
                users: [{name: mock, user: {}}]
                clusters: [{name: mock, cluster: {server: "http://127.0.0.1:%d"}}]
                """.formatted(server.getAddress().getPort()));
    }

    /** The path may follow a method and a space. */
    public void serve(String path, int status, String body) {
        answers.put(path, new Answer(status, body));
    }

    public List<Request> requests(String method) {
        return requests.stream()
                .filter(request -> request.method.equals(method))
                .toList();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
