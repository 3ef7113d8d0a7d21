package dev.sash.flink.approach.stock;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sash.flink.testing.Jobs;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whole jobs on sockets that stay open, so that only the clock can bring their rows. */
@Timeout(40)
class LiveTest {
    private static final String PAIR = "\"value\":\"l\".*\"value\":\"r\"";
    private static final String UNMATCHED = "\"right\":null";

    private final Terminal first = new Terminal();
    private final Terminal second = new Terminal();

    LiveTest() throws IOException {}

    @AfterEach
    void hangUp() throws IOException {
        first.close();
        second.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--approach sql --pipeline rolling",
                "--approach sql --pipeline sliding --slide 10s",
                "--approach datastream --pipeline sliding --slide 10s"
            })
    void aTotalComesAsTheClockPassesItAndNotADayOfHistoryLater(String cell) throws IOException {
        try (Jobs.Running job = windows(cell + " --max-delay 0s")) {
            second.type("a,10s,0");
            first.type("a,2.5,1000");
            first.type("no-rule,1,5000");
            first.type("no-rule,1,10000");
            assertThat(job.awaitRows(1)).singleElement().asString().contains("\"sum\":2.5,\"count\":1");
            job.awaitThat(() -> job.metrics().total("eventsWithoutRule") >= 1);

            first.type("a,7,2000");
            assertThat(job.awaitRejects(1).get(0)).contains("\"reason\":\"late\"", "a,7,2000");
        }
    }

    @ParameterizedTest
    @CsvSource({
        "--approach sql --pipeline interval-join --lower 0s --upper 5s --join-mode left, 2",
        "--approach datastream --pipeline interval-join --lower 0s --upper 5s, 1",
        "--approach sql --pipeline window-join --window 10s --join-mode left, 2",
        "--approach datastream --pipeline window-join --window 10s --join-mode left, 2"
    })
    void aJoinsRowsComeAsTheClockPassesThem(String cell, int rows) throws IOException {
        try (Jobs.Running job = join(cell + " --max-delay 0s")) {
            first.type("a,l,1000");
            first.type("alone,l,2000");
            first.type("later,l,10000");
            second.type("a,r,3000");
            second.type("other,r,10000");
            assertThat(job.awaitRows(rows))
                    .hasSize(rows)
                    .filteredOn(row -> !(row.contains("alone") && row.contains(UNMATCHED)))
                    .singleElement()
                    .asString()
                    .containsPattern(PAIR);

            job.awaitThat(() -> job.metrics().total("waitedFor") > 0);
            second.type("alone,r,2500");
            assertThat(job.awaitRejects(1).get(0)).contains("\"reason\":\"late\"", "alone,r,2500");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--approach sql --pipeline rolling",
                "--approach sql --pipeline sliding --slide 200ms",
                "--approach datastream --pipeline sliding --slide 200ms"
            })
    void totalsRunOnProcessingTime(String cell) throws IOException {
        try (Jobs.Running job = windows(cell + " --time processing --rules.unit ms")) {
            second.type("a,60000,1");
            first.type("a,10");
            assertThat(job.awaitRows(1).get(0)).contains("\"sum\":10,\"count\":1");
            first.type("a,5");
            job.awaitThat(() -> job.rows().stream().anyMatch(row -> row.contains("\"sum\":15,\"count\":2")));
            assertThat(job.rejects()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "--approach sql --pipeline interval-join --lower -1min --upper 1min",
                "--approach datastream --pipeline interval-join --lower -1min --upper 1min",
                "--approach sql --pipeline window-join --window 500ms",
                "--approach datastream --pipeline window-join --window 500ms"
            })
    void joinsRunOnProcessingTime(String cell) throws Exception {
        try (Jobs.Running job = join(cell + " --time processing")) {
            // Two lines may fall on either side of a window's edge.
            for (int tries = 0; tries < 200 && job.rows().isEmpty(); tries++) {
                first.type("a,l");
                second.type("a,r");
                Thread.sleep(100);
            }
            assertThat(job.awaitRows(1).get(0)).containsPattern(PAIR);
            assertThat(job.rejects()).isEmpty();
        }
    }

    @Test
    void inALeftTtlJoinAMatchKeepsTheLeftRecordAliveButNotTheRight() throws Exception {
        long ttl = 3000;
        try (Jobs.Running job = join("--approach sql --pipeline ttl-join --time processing --emit changelog"
                + " --join-mode left --ttl " + ttl + "ms")) {
            first.type("1001,zhangsan,1");
            assertThat(job.awaitRows(1).get(0)).contains("\"+I\"", UNMATCHED);
            long leftStored = System.currentTimeMillis();

            long lastRight;
            int rows = 2;
            do {
                Thread.sleep(300);
                lastRight = System.currentTimeMillis();
                second.type("1001,male,1");
                assertThat(last(job.awaitRows(++rows))).contains("\"+I\"", "zhangsan", "male");
            } while (lastRight <= leftStored + ttl);
            assertThat(job.rows().get(1)).contains("\"-D\"", UNMATCHED);

            for (int tries = 0; tries < 100 && !last(job.rows()).contains(UNMATCHED); tries++) {
                first.type("1001,lisi,1");
                Thread.sleep(300);
            }
            assertThat(System.currentTimeMillis()).isGreaterThanOrEqualTo(lastRight + ttl);
            assertThat(job.rows().get(rows)).contains("lisi", "male");
            assertThat(last(job.rows())).contains("\"+I\"", "lisi", UNMATCHED);
        }
    }

    private static String last(List<String> rows) {
        return rows.get(rows.size() - 1);
    }

    private Jobs.Running windows(String options) {
        return start(options, "--events", "--rules");
    }

    private Jobs.Running join(String options) {
        return start(options, "--left", "--right");
    }

    private Jobs.Running start(String options, String firstInput, String secondInput) {
        Stream<String> inputs = Stream.of(firstInput, first.address(), secondInput, second.address());
        return Jobs.start(Stream.concat(Stream.of(options.split(" ")), inputs).toArray(String[]::new));
    }
}
