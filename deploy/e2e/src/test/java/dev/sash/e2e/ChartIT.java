package dev.sash.e2e;

import static dev.sash.e2e.Programs.helmTemplate;
import static dev.sash.e2e.Programs.render;
import static dev.sash.e2e.Programs.run;
import static dev.sash.e2e.Programs.sashCheck;
import static dev.sash.e2e.Programs.scratch;
import static dev.sash.e2e.Project.first;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sash.cli.check.Manifests;
import dev.sash.core.text.Durations;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.flink.kubernetes.operator.api.diff.DiffType;
import org.apache.flink.kubernetes.operator.api.diff.SpecDiff;
import org.apache.flink.kubernetes.operator.api.spec.JobSpec;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The chart, with helm and promtool and no cluster. */
class ChartIT {
    private static final List<Object> DEV = List.of("-f", Project.values("dev"));
    private static final List<Object> PROD = List.of("-f", Project.values("prod"));

    @ParameterizedTest
    @ValueSource(strings = {"dev", "staging", "prod"})
    void eachEnvironmentLintsRendersAndPassesTheCheck(String environment) {
        Path values = Project.values(environment);

        run("helm", "lint", "--strict", Project.CHART, "-f", values).ok();
        assertThat(sashCheck(render("pay", "shop", "-f", values)).ok()).endsWith("(pay): ok\n");
    }

    @ParameterizedTest
    @CsvSource({
        "options.windw=1h, windw",
        "paralelism=2, paralelism",
        "storage.clasName=fast, clasName",
        "parallelism=0, parallelism",
        "options.events\\.key=true, events.key",
        "options.output=null, options.output",
        "rulesFile.content=x, replaces options.rules",
        "restore.savepoint=s3://b/s, restore"
    })
    void refusesABadValue(String setting, String message) {
        assertThat(helmTemplate("pay", "shop", DEV, "--set", setting).refusal()).contains(message);
    }

    static Stream<Path> shippedJobs() throws IOException {
        try (Stream<Path> jobs = Files.list(Project.JOBS);
                Stream<Path> upgrades = Files.list(Project.UPGRADE)) {
            return Stream.concat(jobs, upgrades)
                    .filter(file -> !Project.all("FlinkDeployment", file).isEmpty())
                    .toList()
                    .stream();
        }
    }

    @ParameterizedTest
    @MethodSource("shippedJobs")
    void aShippedManifestIsWhatTheChartRenders(Path file) {
        JsonNode shipped = first("FlinkDeployment", file);
        ObjectNode values = Project.JSON.createObjectNode();
        values.putObject("serviceAccount").put("existing", "sash");
        values.putObject("storage").put("existingClaim", "sash-state");
        values.set("parallelism", shipped.at("/spec/job/parallelism"));
        for (String argument : Manifests.jobArguments(file)) {
            String[] option = argument.substring(2).split("=", 2);
            values.withObjectProperty("options").put(option[0], option[1]);
        }

        Path rendered = render(shipped.at("/metadata/name").asText(), "shop", "-f", scratch(values.toString()));

        assertThat(Manifests.jobArguments(rendered)).containsExactlyInAnyOrderElementsOf(Manifests.jobArguments(file));
        assertThat(specWithoutArguments(shipped)).isEqualTo(specWithoutArguments(first("FlinkDeployment", rendered)));
    }

    @Test
    void theShippedRoleAndOpenPortsAreTheCharts() {
        Path shipped = Project.job("shared");
        Path rendered = render("pay", "shop", DEV);

        assertThat(first("Role", shipped).get("rules"))
                .isEqualTo(first("Role", rendered).get("rules"));
        assertThat(rulesForOthers(shipped)).hasSize(2).isEqualTo(rulesForOthers(rendered));
    }

    @Test
    void valuesStayText() {
        String odd = "note = \"a: b\" # {{ .Values }} \\ é\n---\nkind: Secret";
        ObjectNode values = Project.JSON.createObjectNode();
        values.putObject("options")
                .put("events.where", odd)
                .put("max-rejects", 1_000_000)
                .putNull("rules");
        values.putObject("rulesFile").put("content", " " + odd + "\n\n");
        values.putObject("flinkConfiguration").put("pipeline.name", odd).put("no", 20_000_000);

        Path rendered = render("yes", "123", DEV, "-f", scratch(values.toString()));

        JsonNode job = first("FlinkDeployment", rendered);
        assertThat(Manifests.jobArguments(rendered)).contains("--events.where=" + odd, "--max-rejects=1000000");
        assertThat(job.at("/metadata/name").textValue()).isEqualTo("yes");
        assertThat(job.at("/metadata/namespace").textValue()).isEqualTo("123");
        assertThat(job.at("/spec/flinkConfiguration/pipeline.name").textValue()).isEqualTo(odd);
        assertThat(job.at("/spec/flinkConfiguration/no").textValue()).isEqualTo("20000000");
        assertThat(Project.all("ConfigMap", rendered))
                .map(map -> map.at("/data/rules.csv").asText())
                .contains(" " + odd + "\n\n");
        assertThat(Project.all("Secret", rendered)).isEmpty();
    }

    @Test
    void newRulesChangeThePodsAndKeepTheState() {
        List<Object> fileRules = List.of(DEV, "--set", "options.rules=null", "--set-file");
        Path before = render("pay", "shop", fileRules, "rulesFile.content=" + scratch("key,window\na,1h\n"));
        Path after = render("pay", "shop", fileRules, "rulesFile.content=" + scratch("key,window\na,2h\n"));

        assertThat(first("FlinkDeployment", after)).isNotEqualTo(first("FlinkDeployment", before));
        assertThat(sashCheck(after, "--from", before).ok()).contains("survives").doesNotContain("must be in the image");
    }

    @Test
    void releasesShareNeitherANameNorAFolder() {
        List<Path> releases = List.of(
                render("b-c", "a", PROD),
                render("c", "a-b", PROD),
                render("c", "a-b", PROD, "--set", "environment=test"));

        assertThat(releases).map(release -> Project.spec(release).name()).doesNotHaveDuplicates();
        assertThat(releases)
                .map(release -> first("FlinkDeployment", release).findValue("execution.checkpointing.dir"))
                .doesNotHaveDuplicates();
    }

    @Test
    void makesATopicForEachLocationAndKeepsRulesForGood() {
        List<JsonNode> topics = Project.all("KafkaTopic", render("pay", "shop", DEV, "--set", "topics.enabled=true"));

        assertThat(topics)
                .map(topic -> topic.at("/spec/topicName").asText() + " " + topic.at("/spec/config/retention.ms"))
                .containsExactly("payments 604800000", "rules -1", "totals 604800000", "totals.rejects 604800000");
    }

    @Test
    void theApproachIsOneValueAndOnlyTheStateApproachGetsATtl() {
        Path sql = render("pay", "shop", DEV, "--set", "options.approach=sql");

        assertThat(sashCheck(sql).ok()).endsWith("ok\n");
        assertThat(Manifests.jobArguments(render("pay", "shop", DEV))).contains("--state-ttl=30d");
        assertThat(Manifests.jobArguments(render("pay", "shop", DEV, "--set", "options.state-ttl=90d")))
                .contains("--state-ttl=90d");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            options: {window: 7d}                                           | 30d
            options: {window: 30d}                                          | 60d
            options: {max-window: 1000.5 h}                                 | 84d
            options: {max-window: P44DT23H60M}                              | 90d
            options: {pipeline: sliding, window: 1d, slide: 2592000000ms}   | 62d
            options: {window: 30d, state-ttl: 31d}                          | 31d
            options: {state-ttl: null}                                      | 0s
            stateTtl: ""                                                    | 0s
            options: {rules: /rules.csv}                                    | 0s
            options: {rules: /rules.csv, max-window: 90d}                   | 180d
            {options: {rules: null}, rulesFile: {content: "a,90d"}}         | 0s
            """)
    void theDefaultTtlOutlastsTheWindows(String values, String ttl) {
        Path rendered = render("pay", "shop", DEV, "-f", scratch(values));

        assertThat(Durations.format(Project.spec(rendered).state().ttl())).isEqualTo(ttl);
    }

    @Test
    void aStandbyJobManagerGetsAnotherNodeUnlessTheVolumeHasOne() {
        JsonNode spread = first("FlinkDeployment", render("pay", "shop", PROD))
                .at("/spec/jobManager/podTemplate/spec/topologySpreadConstraints/0");

        assertThat(spread.path("topologyKey").asText()).isEqualTo("kubernetes.io/hostname");
        assertThat(spread.at("/labelSelector/matchLabels").valueStream().map(JsonNode::asText))
                .containsExactlyInAnyOrder("sash", "pay", "jobmanager");
        assertThat(render("pay", "shop", DEV, "--set", "jobManager.replicas=2"))
                .content()
                .doesNotContain("topologySpreadConstraints");
    }

    @Test
    void theAutoscalersSettingsPassTheCheck() {
        Path rendered = render("pay", "shop", PROD, "--set", "autoscaler.enabled=true");

        assertThat(rendered).content().contains("job.autoscaler.enabled");
        assertThat(sashCheck(rendered).ok()).endsWith("ok\n");
    }

    @Test
    void theAlertsFireWhenTheyShouldAndTheRunbookCoversThem(@TempDir Path folder) throws IOException {
        JsonNode rules = testAlerts("alerts-test.yaml", PROD, folder);

        assertThat(Project.RUNBOOK).content().contains(rules.findValuesAsText("alert"));
    }

    @Test
    void theCheckpointAlertWaitsOutALongInterval(@TempDir Path folder) throws IOException {
        testAlerts("slow-checkpoints-test.yaml", List.of(PROD, "--set", "checkpointInterval=450s"), folder);
    }

    /** Asserts the cases of a promtool file, and returns the rules. */
    private static JsonNode testAlerts(String cases, List<Object> values, Path folder) throws IOException {
        JsonNode rules = first("PrometheusRule", render("pay", "shop", values)).get("spec");
        run("promtool", "check", "rules", Files.writeString(folder.resolve("alerts.yaml"), rules.toString()))
                .ok();
        run("promtool", "test", "rules", Files.copy(Path.of("src/test/resources", cases), folder.resolve(cases)))
                .ok();
        return rules;
    }

    @Test
    void eachPanelHoldsAValidQuery() throws IOException {
        Path rendered = render("pay", "shop", PROD, "--show-only", "templates/dashboard.yaml");
        String dashboard =
                first("ConfigMap", rendered).get("data").elements().next().asText();
        ObjectNode rules = Project.JSON.createObjectNode();
        ObjectNode group = rules.putArray("groups").addObject().put("name", "panels");
        for (String query : Project.JSON.readTree(dashboard).findValuesAsText("expr")) {
            assertThat(query).contains("{namespace=\"shop\",app=\"pay\"}");
            group.withArrayProperty("rules")
                    .addObject()
                    .put("record", "panel" + group.get("rules").size())
                    .put("expr", query.replace("$__rate_interval", "1m"));
        }

        assertThat(run("promtool", "check", "rules", scratch(rules.toString())).ok())
                .contains("12 rules found");
    }

    /**
     * Any revision may follow any other, or follow {@code sash restore}. A field that is absent and ignored when absent
     * sends the job back in none of those orders.
     */
    @ParameterizedTest
    @ValueSource(strings = {"dev", "staging", "prod"})
    void byTheOperatorsDiffRulesNoRevisionGoesBackToASnapshot(String environment) {
        List<Field> redeploying = Stream.of(JobSpec.class.getDeclaredFields())
                .filter(field -> field.isAnnotationPresent(SpecDiff.class)
                        && field.getAnnotation(SpecDiff.class).value() == DiffType.SAVEPOINT_REDEPLOY)
                .toList();
        List<Object> values = List.of("-f", Project.values(environment), "--set", "restartNonce=1,suspended=true");

        assertThat(redeploying)
                .isNotEmpty()
                .allMatch(field -> field.getAnnotation(SpecDiff.class).onNullIgnore());
        for (Path revision : List.of(render("pay", "shop", values), render("pay", "shop", values, "--is-upgrade"))) {
            assertThat(first("FlinkDeployment", revision).at("/spec/job").properties())
                    .map(Map.Entry::getKey)
                    .contains("jarURI")
                    .doesNotContain("initialSavepointPath")
                    .doesNotContainAnyElementsOf(
                            redeploying.stream().map(Field::getName).toList());
        }
    }

    @Test
    void aRestartChangesOnlyTheOperatorsRestartNonce() {
        Path before = render("pay", "shop", DEV);
        Path after = render("pay", "shop", DEV, "-f", scratch("restartNonce: 1799089200"));

        ObjectNode spec = (ObjectNode) first("FlinkDeployment", after).get("spec");
        assertThat(spec.remove("restartNonce").toString()).isEqualTo("1799089200");
        assertThat(spec).isEqualTo(first("FlinkDeployment", before).get("spec"));
        assertThat(sashCheck(after, "--from", before).ok()).contains("the state survives");
    }

    @Test
    void systemPropertiesReachJavaAsText() {
        String odd = "https://login/token?a=1&b='2 \"3\"' $(HOME) $$ `id`";
        ObjectNode values = Project.JSON.createObjectNode();
        values.putObject("systemProperties").put("odd.urls", odd).put("count", 2_000_000);
        JsonNode variable = first("FlinkDeployment", render("pay", "shop", DEV, "-f", scratch(values.toString())))
                .at("/spec/podTemplate/spec/containers/0/env/0");
        String expandedByKubernetes = variable.get("value").asText().replace("$$", "$");

        Programs.Outcome java = run(
                "env",
                variable.get("name").asText() + "=" + expandedByKubernetes,
                Path.of(System.getProperty("java.home"), "bin", "java"),
                "-XshowSettings:properties",
                "-version");

        assertThat(java.err()).contains("odd.urls = " + odd + "\n", "count = 2000000\n");
    }

    private static JsonNode specWithoutArguments(JsonNode deployment) {
        ObjectNode spec = deployment.get("spec").deepCopy();
        spec.withObjectProperty("job").remove("args");
        return spec;
    }

    /** The first rule admits the job's own pods, which each file selects in its own way. */
    private static List<JsonNode> rulesForOthers(Path manifest) {
        return first("NetworkPolicy", manifest)
                .at("/spec/ingress")
                .valueStream()
                .skip(1)
                .toList();
    }
}
