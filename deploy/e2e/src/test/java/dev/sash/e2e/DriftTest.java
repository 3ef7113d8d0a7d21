package dev.sash.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.sash.cli.check.Manifests;
import dev.sash.core.spec.Pipeline;
import dev.sash.flink.options.Options;
import dev.sash.flink.spec.JobSpec;
import dev.sash.io.connector.InputSpec;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What must agree between the job and its deployment files, as far as that shows without Helm. */
class DriftTest {
    @Test
    void theValuesSchemaListsExactlyTheJobsOptions() throws IOException {
        JsonNode schema = Project.JSON.readTree(
                Project.CHART.resolve("values.schema.json").toFile());

        assertThat(schema.at("/properties/options/properties").propertyStream().map(option -> "--" + option.getKey()))
                .containsExactlyInAnyOrderElementsOf(Options.declarations().stream()
                        .map(option -> option.name())
                        .toList());
    }

    @ParameterizedTest
    @EnumSource(Pipeline.class)
    void eachPipelineHasAManifestAndItsTopics(Pipeline pipeline) {
        JobSpec spec = Project.spec(Project.job(pipeline.label()));
        List<String> topics = Project.all("KafkaTopic", Project.TOPICS).stream()
                .map(topic -> "kafka:" + topic.at("/metadata/name").asText())
                .toList();

        assertThat(spec.query().pipeline()).isEqualTo(pipeline);
        assertThat(topics).contains(spec.output().toString(), spec.rejects().toString());
        assertThat(spec.inputs()).map(InputSpec::connector).allMatch(input -> topics.contains(input.toString()));
    }

    @Test
    void theChartHasTheVersionOfTheJob() throws IOException {
        JsonNode chart = Manifests.objects(Project.CHART.resolve("Chart.yaml")).get(0);

        assertThat(Project.ROOT.resolve("pom.xml"))
                .content()
                .containsIgnoringWhitespaces("sash-parent</artifactId><version>"
                        + chart.get("appVersion").asText() + "<");
    }
}
