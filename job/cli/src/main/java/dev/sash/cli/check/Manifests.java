package dev.sash.cli.check;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sash.cli.cluster.Manifest;
import dev.sash.core.spec.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Tag;
import org.yaml.snakeyaml.representer.Representer;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads Kubernetes manifests as kubectl does: from a file of many documents, a folder, or {@code -}. */
public final class Manifests {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final Pattern MANIFEST_NAME = Pattern.compile(".*\\.(ya?ml|json)");

    private Manifests() {}

    /**
     * The {@code spec.job.args} of the one FlinkDeployment in a file.
     *
     * @throws UsageException if the file cannot be read, or holds none or several
     */
    public static List<String> jobArguments(Path file) {
        List<Manifest> found = deployments(file);
        if (found.size() != 1) {
            throw new UsageException(file + " must hold one FlinkDeployment, and holds " + found.size());
        }
        return found.get(0).arguments();
    }

    /** Every object in a file or folder, with the items of a {@code List} in its place. */
    public static List<JsonNode> objects(Path path) {
        return files(path).stream().flatMap(file -> read(file).stream()).toList();
    }

    static List<Manifest> deployments(Path path) {
        return files(path).stream()
                .flatMap(file -> read(file).stream()
                        .filter(Manifest::isDeployment)
                        .map(object -> new Manifest(label(file), object)))
                .toList();
    }

    private static List<Path> files(Path path) {
        if (isStandardInput(path) || !Files.isDirectory(path)) {
            return List.of(path);
        }
        try (Stream<Path> entries = Files.list(path)) {
            return entries.filter(file -> MANIFEST_NAME.matcher(file.toString()).matches())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UsageException("Cannot read " + path + ": " + e, e);
        }
    }

    private static List<JsonNode> read(Path file) {
        try (InputStream in = isStandardInput(file) ? System.in : Files.newInputStream(file)) {
            List<JsonNode> objects = new ArrayList<>();
            for (Object document : yaml().loadAll(in)) {
                JsonNode object = JSON.valueToTree(document);
                if (object.path("kind").asText().endsWith("List")) {
                    object.path("items").forEach(objects::add);
                } else if (object.isObject()) {
                    objects.add(object);
                }
            }
            return objects;
        } catch (MarkedYAMLException e) {
            // The library's own message quotes the line, which may hold a secret.
            int line = e.getProblemMark().getLine() + 1;
            throw new UsageException(label(file) + ", line " + line + ": not valid YAML: " + e.getProblem(), e);
        } catch (YAMLException | IllegalArgumentException e) {
            throw new UsageException(label(file) + " is not a manifest: " + e.getMessage(), e);
        } catch (NoSuchFileException e) {
            throw new UsageException("No such file: " + file, e);
        } catch (IOException e) {
            throw new UsageException("Cannot read " + label(file) + ": " + e, e);
        }
    }

    private static Yaml yaml() {
        var options = new LoaderOptions();
        options.setAllowDuplicateKeys(false);
        var unused = new DumperOptions();
        return new Yaml(new SafeConstructor(options), new Representer(unused), unused, options, new DatesAsText());
    }

    private static boolean isStandardInput(Path path) {
        return path.toString().equals("-");
    }

    static String label(Path file) {
        return isStandardInput(file) ? "standard input" : file.toString();
    }

    /** Kubernetes reads YAML 1.1, except that a date stays text. */
    private static final class DatesAsText extends Resolver {
        @Override
        public void addImplicitResolver(Tag tag, Pattern pattern, String firstCharacters, int limit) {
            if (!tag.equals(Tag.TIMESTAMP)) {
                super.addImplicitResolver(tag, pattern, firstCharacters, limit);
            }
        }
    }
}
