package dev.sash.api.operator;

import dev.sash.api.types.Batch;
import dev.sash.core.row.Row;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEventGateway;
import org.apache.flink.runtime.source.event.SourceEventWrapper;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.OneInputStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.SimpleOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;

/** Connects a {@link StateOperator} to its {@link ProgressForwarder}. */
final class StateOperatorFactory extends SimpleOperatorFactory<Row>
        implements OneInputStreamOperatorFactory<Batch, Row>, CoordinatedOperatorFactory<Row> {
    private static final long serialVersionUID = 1;

    StateOperatorFactory(OperatorSpec spec) {
        super(new StateOperator(spec));
    }

    @Override
    @SuppressWarnings("TypeParameterUnusedInFormals") // Flink's signature.
    public <T extends StreamOperator<Row>> T createStreamOperator(StreamOperatorParameters<Row> parameters) {
        OperatorID id = parameters.getStreamConfig().getOperatorID();
        // Flink acknowledges checkpoints to a coordinator only if its operator has a handler.
        parameters.getOperatorEventDispatcher().registerEventHandler(id, event -> {});
        OperatorEventGateway gateway = parameters.getOperatorEventDispatcher().getOperatorEventGateway(id);
        ((StateOperator) getOperator())
                .reportTo(progress -> gateway.sendEventToCoordinator(new SourceEventWrapper(progress)));
        return super.createStreamOperator(parameters);
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
        return new ProgressForwarder.Factory(id);
    }
}
