package dev.sash.io.connector.kafka;

import java.io.IOException;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.flink.api.common.JobInfo;
import org.apache.flink.api.common.TaskInfo;
import org.apache.flink.api.common.operators.MailboxExecutor;
import org.apache.flink.api.common.operators.ProcessingTimeService;
import org.apache.flink.api.common.serialization.SerializationSchema;
import org.apache.flink.api.common.typeutils.TypeSerializer;
import org.apache.flink.api.connector.sink2.WriterInitContext;
import org.apache.flink.metrics.groups.SinkWriterMetricGroup;
import org.apache.flink.util.UserCodeClassLoader;
import org.apache.flink.util.function.ThrowingRunnable;
import org.apache.kafka.clients.producer.RecordMetadata;

/**
 * A writer's context, through which Flink's Kafka writer tells how each send has ended.
 *
 * @param listener is told where each record was stored
 * @param explain rewords the failure of a send, which the writer throws from a mail
 */
record ObservingContext(
        WriterInitContext flink, Consumer<RecordMetadata> listener, Function<Exception, IOException> explain)
        implements WriterInitContext {

    @Override
    public <M> Optional<Consumer<M>> metadataConsumer() {
        return Optional.of(metadata -> listener.accept((RecordMetadata) metadata));
    }

    @Override
    public UserCodeClassLoader getUserCodeClassLoader() {
        return flink.getUserCodeClassLoader();
    }

    @Override
    public MailboxExecutor getMailboxExecutor() {
        return new ExplainingMailbox(flink.getMailboxExecutor(), explain);
    }

    @Override
    public ProcessingTimeService getProcessingTimeService() {
        return flink.getProcessingTimeService();
    }

    @Override
    public SinkWriterMetricGroup metricGroup() {
        return flink.metricGroup();
    }

    @Override
    public SerializationSchema.InitializationContext asSerializationSchemaInitializationContext() {
        return flink.asSerializationSchemaInitializationContext();
    }

    @Override
    public boolean isObjectReuseEnabled() {
        return flink.isObjectReuseEnabled();
    }

    @Override
    public <T> TypeSerializer<T> createInputSerializer() {
        return flink.createInputSerializer();
    }

    @Override
    public OptionalLong getRestoredCheckpointId() {
        return flink.getRestoredCheckpointId();
    }

    @Override
    public JobInfo getJobInfo() {
        return flink.getJobInfo();
    }

    @Override
    public TaskInfo getTaskInfo() {
        return flink.getTaskInfo();
    }

    private record ExplainingMailbox(MailboxExecutor flink, Function<Exception, IOException> explain)
            implements MailboxExecutor {
        @Override
        public void execute(
                MailOptions options,
                ThrowingRunnable<? extends Exception> mail,
                String description,
                Object... arguments) {
            ThrowingRunnable<IOException> explained = () -> {
                try {
                    mail.run();
                } catch (Exception e) {
                    throw explain.apply(e);
                }
            };
            flink.execute(options, explained, description, arguments);
        }

        @Override
        public void yield() throws InterruptedException {
            flink.yield();
        }

        @Override
        public boolean tryYield() {
            return flink.tryYield();
        }

        @Override
        public boolean shouldInterrupt() {
            return flink.shouldInterrupt();
        }
    }
}
