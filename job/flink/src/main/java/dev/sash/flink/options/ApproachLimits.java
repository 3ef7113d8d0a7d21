package dev.sash.flink.options;

import static dev.sash.flink.spec.Approach.DATASTREAM;
import static dev.sash.flink.spec.Approach.SQL;
import static dev.sash.flink.spec.Approach.STATE;

import dev.sash.core.aggregate.StandardAggregator;
import dev.sash.core.spec.Emit;
import dev.sash.core.spec.JoinMode;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import java.util.List;

/** Refuses what the chosen approach cannot serve, and names the approaches that can. */
final class ApproachLimits {
    private final ParsedOptions given;
    private final Approach approach;

    ApproachLimits(ParsedOptions given, Approach approach) {
        this.given = given;
        this.approach = approach;
    }

    void check(QuerySpec query, boolean processingTime) {
        Pipeline pipeline = query.pipeline();
        if (pipeline == Pipeline.ROLLING || pipeline == Pipeline.TTL_JOIN) {
            needs(given.shown(JobOptions.PIPELINE), List.of(STATE, SQL));
        }
        for (Option<?> option : Options.declarations()) {
            if (given.has(option) && option.pipelines.contains(pipeline)) {
                needs(option.name, option.approaches);
            }
        }
        if (query.emit() == Emit.ARRIVAL || query.emit() == Emit.CHANGE) {
            needs(given.shown(JobOptions.EMIT), List.of(STATE));
        }
        if (query instanceof WindowSpec windows
                && !windows.aggregates().stream().allMatch(StandardAggregator.class::isInstance)) {
            needs(given.shown(JobOptions.AGGREGATES), List.of(STATE));
        }
        if (query instanceof JoinSpec.Interval join && join.mode() != JoinMode.INNER) {
            needs(
                    "an interval-join with " + given.shown(JobOptions.JOIN_MODE),
                    join.mode() == JoinMode.ASOF ? List.of(STATE) : List.of(STATE, SQL));
        }
        if (query instanceof JoinSpec.Ttl join && approach != DATASTREAM) {
            checkTtlJoin(join, processingTime);
        }
    }

    private void checkTtlJoin(JoinSpec.Ttl join, boolean processingTime) {
        if (approach == SQL && !(processingTime && join.emit() == Emit.CHANGELOG)) {
            given.refuse("Flink SQL's TTL runs on the wall clock, so a ttl-join under --approach sql needs"
                    + " --time processing --emit changelog. Add those, or use --approach state");
        }
        if (join.left().refreshedByMatch() != join.mode().writesUnmatched(true)) {
            needs(given.shown(InputOptions.LEFT.refresh) + " in this join mode", List.of(STATE));
        }
        if (join.right().refreshedByMatch() != join.mode().writesUnmatched(false)) {
            needs(given.shown(InputOptions.RIGHT.refresh) + " in this join mode", List.of(STATE));
        }
    }

    private void needs(String what, List<Approach> able) {
        if (!able.contains(approach)) {
            given.refuse("--approach " + approach.label() + " cannot serve " + what + ". Use --approach "
                    + Labels.ofAny(able));
        }
    }
}
