package dev.sash.io.connector.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sash.core.record.Reject;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.format.Encoder;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/** Encodes rejects, keyed by position so that a compacted topic takes and keeps them, and cut to fit the topic. */
final class RejectMessages extends RichMapFunction<Reject, Message> {
    private static final long serialVersionUID = 1L;

    private final IoSpec spec;
    private final Destination destination;
    private transient Encoder<Reject> encoder;
    private transient int largest;

    RejectMessages(IoSpec spec, Destination destination) {
        this.spec = spec;
        this.destination = destination;
    }

    @Override
    public void open(OpenContext context) {
        encoder = spec.rejectEncoder();
    }

    @Override
    public Message map(Reject reject) {
        if (largest == 0) {
            largest = destination.largestMessage();
        }
        Message message = encode(reject);
        for (int length = largest / 2; message.size() > largest && length > 0; length /= 2) {
            message = encode(new Reject(
                    reject.input(),
                    reject.reason(),
                    cut(reject.message(), length),
                    cut(reject.position(), length),
                    cut(reject.record(), length)));
        }
        return message;
    }

    private Message encode(Reject reject) {
        return new Message(reject.position().getBytes(UTF_8), encoder.toBytes(reject));
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(length, text.length()));
    }
}
