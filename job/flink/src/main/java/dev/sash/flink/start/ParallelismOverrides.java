package dev.sash.flink.start;

import static org.apache.flink.configuration.PipelineOptions.PARALLELISM_OVERRIDES;

import dev.sash.core.spec.UsageException;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.configuration.ReadableConfig;
import org.apache.flink.runtime.OperatorIDPair;
import org.apache.flink.runtime.jobgraph.JobVertex;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.streaming.api.graph.StreamGraph;
import org.apache.flink.streaming.api.graph.StreamGraphHasherV2;

/** Applies the parallelism that an autoscaler chose. Flink 2.2 ignores it for a stream graph (FLINK-38770). */
final class ParallelismOverrides {
    private ParallelismOverrides() {}

    /** A whole chain changes at once, so the vertices and their ids stay as they were. Unknown ids are ignored. */
    static void apply(ReadableConfig settings, StreamGraph graph) {
        Map<String, String> overrides = settings.get(PARALLELISM_OVERRIDES);
        if (overrides.isEmpty()) {
            return;
        }
        Map<OperatorID, Integer> nodes = new HashMap<>();
        new StreamGraphHasherV2()
                .traverseStreamGraphAndGenerateHashes(graph)
                .forEach((node, hash) -> nodes.put(new OperatorID(hash), node));
        for (JobVertex vertex : graph.getJobGraph().getVertices()) {
            String override = overrides.get(vertex.getID().toHexString());
            if (override != null) {
                for (OperatorIDPair operator : vertex.getOperatorIDs()) {
                    graph.setParallelism(nodes.get(operator.getGeneratedOperatorID()), parse(override));
                }
            }
        }
    }

    private static int parse(String override) {
        if (!override.matches("[1-9][0-9]{0,8}")) {
            throw new UsageException(PARALLELISM_OVERRIDES.key() + ": '" + override + "' is not a parallelism.");
        }
        return Integer.parseInt(override);
    }
}
