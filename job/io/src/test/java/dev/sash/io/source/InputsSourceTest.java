package dev.sash.io.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sash.core.record.Input;
import dev.sash.core.spec.UsageException;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.SplitDiscovery;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.flink.api.connector.source.SplitEnumerator;
import org.apache.flink.api.connector.source.mocks.MockSplitEnumeratorContext;
import org.apache.flink.core.io.SimpleVersionedSerializer;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.junit.jupiter.api.Test;

class InputsSourceTest {
    private final SourceSpec job = keyedBy("key");
    private final SimpleVersionedSerializer<EnumeratorState> serializer =
            new InputsSource(job).getEnumeratorCheckpointSerializer();
    private final EnumeratorState restored = new EnumeratorState(
            job.fixedOptions(),
            Map.of(Input.EVENTS, new SplitDiscovery.Known("id", 3, 4)),
            List.of(
                    new Split.Records(Input.EVENTS, 2, -3, 4, 5, 6, 7, 8, 9, 10, 11),
                    new Split.Rules(-1, Map.of(0, 5L, 7, 9L))));

    private static SourceSpec keyedBy(String field) {
        return new SourceSpec(InputProgressTest.JOB, true, Map.of("--events.key", field), (stored, current) -> {
            if (!stored.equals(current)) {
                throw new UsageException("--events.key cannot change");
            }
        });
    }

    @Test
    void theEnumeratorsStateIsReadBackAndOneOfALaterReleaseIsRefused() throws IOException {
        byte[] bytes = serializer.serialize(restored);
        assertThat(serializer.deserialize(serializer.getVersion(), bytes)).isEqualTo(restored);
        assertThatThrownBy(() -> serializer.deserialize(serializer.getVersion() + 1, bytes))
                .hasMessageContaining("later release");
    }

    @Test
    void aChangedFixedOptionIsRefusedWithoutARestart() {
        InputsSource changed = new InputsSource(keyedBy("card"));
        // Flink may lose an exception from the restore itself, and then runs the job with no enumerator.
        SplitEnumerator<Split, EnumeratorState> enumerator =
                changed.restoreEnumerator(new MockSplitEnumeratorContext<>(1), restored);
        assertThatThrownBy(enumerator::start)
                .isInstanceOf(SuppressRestartsException.class)
                .cause()
                .hasMessageContaining("--events.key cannot change");
    }
}
