package dev.sash.flink.options;

import static dev.sash.flink.options.ValueType.require;

import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.OutputConnector;
import dev.sash.io.connector.file.ConsoleConnector;
import dev.sash.io.connector.file.FileConnector;
import dev.sash.io.connector.kafka.KafkaConnector;
import dev.sash.io.connector.socket.SocketConnector;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The syntax of the places that a job reads and writes. */
final class Locations {
    static final ValueType<InputConnector> INPUT = new ValueType<>("INPUT", Locations::input);
    static final ValueType<String> SERVERS = new ValueType<>("HOST:PORT,...", Locations::servers);

    private static final String KAFKA = "kafka:";
    private static final String SOCKET = "socket:";
    private static final Pattern ADDRESS = Pattern.compile("(?:\\w+://)?(\\[[\\w:.%]+]|[\\w.-]+):(\\d{1,5})");
    private static final int LAST_PORT = 65_535;

    private Locations() {}

    /** An output for which {@code -} stands for the given console. */
    static ValueType<OutputConnector> output(ConsoleConnector dash) {
        return new ValueType<>("OUTPUT", text -> {
            if (text.equals("-")) {
                return dash;
            }
            require(!text.endsWith(".gz"), "Sash does not compress; write to - and pipe that through gzip");
            require(
                    text.startsWith(KAFKA) || !text.matches("(?i).*\\.(xlsx?|ods)"),
                    "Sash writes no workbooks; a file that ends in .csv opens in a spreadsheet");
            return text.startsWith(KAFKA) ? topic(text) : file(text, "-, a file or kafka:TOPIC");
        });
    }

    private static InputConnector input(String text) {
        String forms = "a file, a folder, kafka:TOPIC or socket://HOST:PORT";
        require(!text.equals("-"), "cannot read standard input; it takes " + forms);
        if (!text.startsWith(SOCKET)) {
            return text.startsWith(KAFKA) ? topic(text) : file(text, forms);
        }
        Matcher address = ADDRESS.matcher(text);
        require(text.startsWith(SOCKET + "//") && isAddress(address), "'" + text + "' is not socket://HOST:PORT");
        return new SocketConnector(address.group(1), Integer.parseInt(address.group(2)));
    }

    private static KafkaConnector topic(String text) {
        String topic = text.substring(KAFKA.length());
        require(
                topic.matches("[A-Za-z0-9._-]{1,249}"),
                "'" + text + "' is not kafka:TOPIC. A topic has letters, digits, '.', '_' and '-'");
        return new KafkaConnector(topic);
    }

    private static FileConnector file(String text, String forms) {
        require(!text.matches("\\w+://.*"), "takes " + forms);
        return new FileConnector(text);
    }

    /** The message leaves the text out, since a mistaken one may hold a password. */
    private static String servers(String text) {
        for (String server : text.split(",", -1)) {
            require(isAddress(ADDRESS.matcher(server.strip())), "takes HOST:PORT, or several with commas between");
        }
        return text;
    }

    private static boolean isAddress(Matcher address) {
        if (!address.matches()) {
            return false;
        }
        int port = Integer.parseInt(address.group(2));
        return port > 0 && port <= LAST_PORT;
    }
}
