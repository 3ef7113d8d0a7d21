package dev.sash.flink.options;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.core.spec.Pipeline;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Keeps the tables of docs/options.md and the options in the chart's schema equal to the declarations. */
class OptionsReferenceTest {
    private static final Path PAGE = Path.of("../../docs/options.md");
    private static final Path SCHEMA = Path.of("../../charts/sash/values.schema.json");
    private static final String ANY_OPTION = "{\"$ref\": \"#/definitions/option\"}";
    private static final String MARKER = "<!-- The rest is generated from the options' declarations. -->\n";
    private static final String REWRITE = "sash.rewrite-docs";

    @Test
    void thePageShowsTheDeclarations() throws IOException {
        String page = Files.readString(PAGE);

        assertCurrent(PAGE, page.substring(0, page.indexOf(MARKER)) + MARKER + tables());
    }

    @Test
    void theChartsSchemaListsTheDeclarations() throws IOException {
        String schema = Files.readString(SCHEMA);
        int from = schema.lastIndexOf('\n', schema.indexOf(ANY_OPTION)) + 1;
        int to = schema.lastIndexOf(ANY_OPTION) + ANY_OPTION.length();
        String entries = Options.declarations().stream()
                .map(option -> "        \"" + option.name().substring("--".length()) + "\": " + ANY_OPTION)
                .collect(Collectors.joining(",\n"));

        assertCurrent(SCHEMA, schema.substring(0, from) + entries + schema.substring(to));
    }

    private static void assertCurrent(Path file, String expected) throws IOException {
        if (Boolean.getBoolean(REWRITE)) {
            Files.writeString(file, expected);
        }
        assertThat(Files.readString(file))
                .as("To update: mvn test -pl job/flink -am -Dtest=OptionsReferenceTest -D" + REWRITE)
                .isEqualTo(expected);
    }

    private static String tables() {
        StringBuilder text = new StringBuilder();
        for (Section section : Section.values()) {
            text.append("\n## ").append(section.title()).append("\n\n");
            text.append("| Option | Meaning | Default | Only for | Across a restore |\n|---|---|---|---|---|\n");
            section.options().forEach(option -> text.append(row(option)));
        }
        return text.toString();
    }

    private static String row(Option<?> option) {
        List<String> choices = option.type.choices();
        String pipelines = option.pipelines.size() < Pipeline.values().length ? Labels.ofAny(option.pipelines) : "";
        String approaches = option.approaches.size() < Approach.values().length
                ? "--approach " + Labels.ofAny(option.approaches)
                : "";
        List<String> cells = List.of(
                "`" + option.name() + (choices.isEmpty() ? " " + option.type.label() : "") + "`",
                (choices.isEmpty() ? "" : "`" + String.join("`, `", choices) + "`. ") + prose(option.help),
                prose(option.byDefault),
                prose(pipelines + (pipelines.isEmpty() || approaches.isEmpty() ? "" : "; ") + approaches),
                option.restore.words());
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String prose(String text) {
        return text.replaceAll("--[a-z]+([.-][a-z]+)*|@[a-z]+|kafka:TOPIC(\\.rejects)?|= != < <= > >=", "`$0`");
    }
}
