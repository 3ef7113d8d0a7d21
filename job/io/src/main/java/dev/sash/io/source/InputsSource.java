package dev.sash.io.source;
import dev.sash.io.fetch.Fatal;
import dev.sash.io.fetch.Split;

import dev.sash.flink.restore.RestoreGuard;
import dev.sash.io.connector.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import dev.sash.api.types.Batch;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.Source;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.SplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;

/** Ties the enumerator, the readers and their stored forms together. */
final class InputsSource implements Source<Batch, Split, EnumeratorState> {
    private static final long serialVersionUID = 1L;

    private final JobSpec job;

    InputsSource(JobSpec job) {
        this.job = job;
    }

    @Override
    public Boundedness getBoundedness() {
        return job.inputs().stream().allMatch(this::isFinite) ? Boundedness.BOUNDED : Boundedness.CONTINUOUS_UNBOUNDED;
    }

    private boolean isFinite(InputSpec input) {
        return input.location() instanceof Location.File
                || (input.location() instanceof Location.Kafka && job.kafka().stopsAtLatest());
    }

    @Override
    public SourceReader<Batch, Split> createReader(SourceReaderContext context) {
        return new InputsReader(job, context, System::currentTimeMillis, new FetcherFactory(job));
    }

    @Override
    public SplitEnumerator<Split, EnumeratorState> createEnumerator(SplitEnumeratorContext<Split> context) {
        return new InputsEnumerator(job, context, new EnumeratorState(job.fixedOptions(), Map.of(), List.of()));
    }

    @Override
    public SplitEnumerator<Split, EnumeratorState> restoreEnumerator(
            SplitEnumeratorContext<Split> context, EnumeratorState restored) {
        try {
            RestoreGuard.require(restored.fixedOptions(), job.fixedOptions());
            return new InputsEnumerator(job, context, restored);
        } catch (RuntimeException e) {
            return new FailingEnumerator(Fatal.ifUsage(e));
        }
    }

    @Override
    public SimpleVersionedSerializer<Split> getSplitSerializer() {
        return new Versioned<>(new SplitCodec());
    }

    @Override
    public SimpleVersionedSerializer<EnumeratorState> getEnumeratorCheckpointSerializer() {
        return new Versioned<>(new EnumeratorState.EnumeratorStateCodec());
    }
}
