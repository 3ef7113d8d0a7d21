package dev.sash.cli.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.spec.UsageException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestsTest {
    @TempDir
    Path folder;

    @Test
    void findsTheJobAmongOtherDocumentsAndFollowsAnchors() throws IOException {
        assertThat(arguments("""
                ---
                # Only a comment
                ---
                kind: ServiceAccount
                ---
                kind: List
                items:
                  - kind: FlinkDeployment
                    metadata: {name: &name totals}
                    spec: {job: {args: [--name, *name, --kafka.start, 2021-01-29]}}
                """)).containsExactly("--name", "totals", "--kafka.start", "2021-01-29");
    }

    @Test
    void readsStandardInput() throws IOException {
        InputStream original = System.in;
        System.setIn(new ByteArrayInputStream(Files.readAllBytes(Checks.ROLLING)));
        try {
            assertThat(Manifests.jobArguments(Path.of("-"))).contains("--pipeline=rolling");
        } finally {
            System.setIn(original);
        }
    }

    @Test
    void namesTheLineOfBadYamlWithoutQuotingIt() {
        assertThatThrownBy(() -> arguments("kind: FlinkDeployment\npassword: hunter2: x\n"))
                .isInstanceOf(UsageException.class)
                .hasMessageContaining("line 2")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void refusesAKeyThatIsGivenTwice() {
        assertThatThrownBy(() -> arguments("spec: {}\nspec: {}\n")).hasMessageContaining("duplicate key spec");
    }

    @Test
    void needsExactlyOneJob() {
        assertThatThrownBy(() -> Manifests.jobArguments(Checks.DEPLOY.resolve("jobs")))
                .hasMessageContaining("holds 5");
        assertThatThrownBy(() -> arguments("just text")).hasMessageContaining("holds 0");
        assertThatThrownBy(() -> Manifests.jobArguments(folder.resolve("absent")))
                .hasMessageContaining("No such file");
    }

    private List<String> arguments(String yaml) throws IOException {
        return Manifests.jobArguments(Files.writeString(folder.resolve("job.yaml"), yaml));
    }
}
