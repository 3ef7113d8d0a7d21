package dev.sash.io.connector.kafka;

import dev.sash.api.types.CodecType;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.Codec;
import org.apache.flink.api.common.typeinfo.TypeInformation;

/** The key and value of a Kafka record, on their way to a sink. */
public final class Message {
    static final TypeInformation<Message> TYPE = new CodecType<>(Message.class, MessageCodec.class);

    final byte[] key;
    final byte[] value;

    Message(byte[] key, byte[] value) {
        this.key = key;
        this.value = value;
    }

    int size() {
        return key.length + value.length;
    }

    /** Used only where operator chaining is off. */
    public static final class MessageCodec implements Codec<Message> {
        @Override
        public void write(Message message, ByteWriter out) {
            out.writeBytes(message.key);
            out.writeBytes(message.value);
        }

        @Override
        public Message read(ByteReader in) {
            return new Message(in.readBytes(), in.readBytes());
        }
    }
}
