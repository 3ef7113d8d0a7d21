package dev.sash.io.connector;

import dev.sash.core.value.Times;
import java.io.Serializable;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How Kafka is reached and used.
 *
 * @param servers null if the client properties name them, or if the job uses no Kafka
 * @param configFile the path of the client properties. Their content is never part of a spec
 * @param start {@link #EARLIEST}, {@link #LATEST} or a time
 */
public record KafkaSpec(
        @Nullable String servers, @Nullable String configFile, long start, boolean stopsAtLatest, boolean exactlyOnce)
        implements Serializable {

    public static final long EARLIEST = Times.START;
    public static final long LATEST = Times.END;

    /** The default: the most that a stock broker allows. The connector's own, an hour, is refused there. */
    public static final Duration TRANSACTION_TIMEOUT = Duration.ofMinutes(15);
}
