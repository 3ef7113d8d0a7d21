package dev.sash.io.format;

import dev.sash.io.schema.Schema;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.ServiceLoader;

/** Finds the formats among the services of {@link Format}. */
public final class Formats {
    private static final List<Format> ALL = ServiceLoader.load(Format.class, Format.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();

    private Formats() {}

    public static List<String> names() {
        return ALL.stream().map(Format::name).toList();
    }

    public static Format named(String name) {
        return ALL.get(names().indexOf(name));
    }

    /** That of a topic or a socket. */
    public static Format ofStream(Schema schema) {
        return named(Objects.requireNonNullElse(
                schema.format().name(), schema.framing().defaultFormat()));
    }

    public static Optional<Format> byExtension(String fileName) {
        String name = fileName.toLowerCase(Locale.ROOT);
        return ALL.stream()
                .filter(format -> format.extensions().stream().anyMatch(name::endsWith))
                .findFirst();
    }

    /** That of an output whose name chooses no other. */
    public static OutputFormat defaultOutput() {
        return (OutputFormat) named("json");
    }
}
