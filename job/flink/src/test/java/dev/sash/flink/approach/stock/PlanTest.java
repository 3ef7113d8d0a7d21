package dev.sash.flink.approach.stock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.sash.api.types.Batch;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.QuerySpec;
import dev.sash.flink.approach.Approaches;
import dev.sash.flink.spec.Approach;
import java.util.List;
import java.util.stream.Stream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.sink.v2.DiscardingSink;
import org.apache.flink.streaming.api.graph.StreamNode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** A planner's operator takes its uid from its kind. So these say what each query becomes, and what savepoints need. */
class PlanTest {
    static Stream<Arguments> plans() {
        return Stream.of(
                arguments(
                        Cell.rolling(10, 60),
                        List.of(
                                "stock-deduplicate-1",
                                "stock-temporaljoin-1",
                                "stock-intervaljoin-1",
                                "stock-globalwindowaggregate-1")),
                arguments(Cell.sliding(10, 60, 10, 0), List.of("hop-by-rule", "stock-globalwindowaggregate-1")),
                arguments(new JoinSpec.Interval(JoinMode.ANTI, 0, 0), List.of("stock-intervaljoin-1")),
                arguments(new JoinSpec.Window(JoinMode.ANTI, 30, 0, null), List.of("stock-windowjoin-1")),
                arguments(Cell.ttlJoin(JoinMode.ANTI, 10, 10), List.of("stock-join-1")));
    }

    @ParameterizedTest
    @MethodSource("plans")
    void theKeyedOperatorsAreThePlannersAndKeepTheirUids(QuerySpec query, List<String> uids) {
        StreamExecutionEnvironment env = new StreamExecutionEnvironment();
        Approaches.compute(env.fromData(Batch.TYPE, new Batch(List.of())), new Cell(Approach.SQL, query).job())
                .rows()
                .sinkTo(new DiscardingSink<>());
        assertThat(env.getStreamGraph().getStreamNodes().stream()
                        .filter(node -> node.getStateKeySerializer() != null)
                        .map(StreamNode::getTransformationUID))
                .containsExactlyInAnyOrderElementsOf(
                        Stream.concat(Stream.of("gate"), uids.stream()).toList());
    }
}
