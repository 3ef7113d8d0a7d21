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

/** Keeps the tables of docs/options.md equal to the declarations. */
class OptionsReferenceTest {
    private static final Path PAGE = Path.of("../../docs/options.md");
    private static final String MARKER = "<!-- The rest is generated from the options' declarations. -->\n";
    private static final String REWRITE = "sash.rewrite-docs";

    @Test
    void thePageShowsTheDeclarations() throws IOException {
        String page = Files.readString(PAGE);
        String expected = page.substring(0, page.indexOf(MARKER)) + MARKER + tables();
        if (Boolean.getBoolean(REWRITE)) {
            Files.writeString(PAGE, expected);
        }

        assertThat(Files.readString(PAGE))
                .as("To update: mvn test -pl job/flink -am -Dtest=OptionsReferenceTest -D" + REWRITE)
                .isEqualTo(expected);
    }

    private static String tables() {
        StringBuilder text = new StringBuilder();
        for (Section section : Section.all()) {
            text.append("\n## ").append(section.title()).append("\n\n");
            text.append("| Option | Meaning | Default | Only for | Across a restore |\n|---|---|---|---|---|\n");
            section.options().forEach(option -> text.append(row(option)));
        }
        return text.toString();
    }

    private static String row(Option<?> option) {
        List<String> choices = option.syntax().choices();
        String pipelines = option.pipelines().size() < Pipeline.values().length ? Labels.ofAny(option.pipelines()) : "";
        String approaches = option.approaches().size() < Approach.values().length
                ? "--approach " + Labels.ofAny(option.approaches())
                : "";
        List<String> cells = List.of(
                "`" + option.name() + (choices.isEmpty() ? " " + option.syntax().label() : "") + "`",
                (choices.isEmpty() ? "" : "`" + String.join("`, `", choices) + "`. ") + prose(option.help()),
                prose(option.byDefault()),
                prose(pipelines + (pipelines.isEmpty() || approaches.isEmpty() ? "" : "; ") + approaches),
                option.restore().words());
        return cells.stream().map(cell -> cell.replace("|", "\\|")).collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    private static String prose(String text) {
        return text.replaceAll("--[a-z]+([.-][a-z]+)*|@[a-z]+|kafka:TOPIC(\\.rejects)?|= != < <= > >=", "`$0`");
    }
}
