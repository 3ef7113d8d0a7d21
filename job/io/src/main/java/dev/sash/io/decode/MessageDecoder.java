package dev.sash.io.decode;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keys.Named;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reason;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.record.Skipped;
import dev.sash.core.value.Times;
import dev.sash.io.format.Format;
import dev.sash.io.format.Formats;
import dev.sash.io.format.RecordView;
import dev.sash.io.schema.BadRecord;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Field.Kind;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes the Kafka records or socket lines of one input. One thread at a time may use it. */
public final class MessageDecoder {
    public static final long NO_TIMESTAMP = -1;

    private static final Logger LOG = LoggerFactory.getLogger(MessageDecoder.class);

    private final Input input;
    private final Fields fields;
    private final Field[] timestamps;
    private final boolean readsKafkaKey;
    private final MessageKey kafkaKey;
    private final UnseenFields unseen;
    private final RuleKeys ruleKeys;
    private final Format.MessageReader reader;
    private final ItemMapper mapper;

    public MessageDecoder(Schema schema) {
        this(schema, LOG::warn);
    }

    public MessageDecoder(Schema schema, Consumer<String> warnings) {
        fields = new Fields(schema);
        input = schema.input();
        timestamps = fields.kafkaTimestamps().toArray(Field[]::new);
        readsKafkaKey = !fields.inKafkaKey().isEmpty();
        kafkaKey = new MessageKey(fields);
        ruleKeys = new RuleKeys(fields, kafkaKey);
        reader = Formats.ofStream(schema).messageReader(fields);
        mapper = new ItemMapper(fields, reader.record());
        unseen = new UnseenFields(fields, reader.record(), warnings);
    }

    /**
     * Decodes one message. A bad one gives a {@link Reject}.
     *
     * @param value null for a tombstone
     * @param timestamp the Kafka record's, or {@link #NO_TIMESTAMP}
     * @param wallTime the present, which under processing time is the record's time
     * @return null for a blank line or a header
     */
    public @Nullable Item decode(
            byte @Nullable [] value, byte @Nullable [] key, long timestamp, Origin origin, long wallTime) {
        if (value == null) {
            return input == Input.RULES ? endOfRule(key, timestamp, origin) : new Skipped(Times.START);
        }
        Item item = decodeValue(value, key, timestamp, origin, wallTime);
        return item instanceof Rule rule && key != null ? ruleKeys.remember(rule, key) : item;
    }

    /** As {@link #decode}, but remembers no rule for a tombstone. */
    @Nullable
    Item decodeValue(byte[] value, byte @Nullable [] key, long timestamp, Origin origin, long wallTime) {
        try {
            BadRecord.requireWithinLimit(value.length > BadRecord.MAX_BYTES);
            setFromKafka(key, timestamp);
            if (!reader.read(value)) {
                return null;
            }
            Item item = mapper.item(origin, wallTime);
            return unseen.isEmpty() ? item : unseen.check(item, origin);
        } catch (BadRecord e) {
            return Reject.at(input, origin, e.reason(), e.getMessage());
        }
    }

    /**
     * Makes {@link #decode} fail if so many first events all lack the id's field. Only for a reader
     * that resumes nothing: the events that an earlier run has read may have had it.
     */
    public void requireIds(int events) {
        unseen.requireIds(events);
    }

    Fields fields() {
        return fields;
    }

    /** {@link RecordView#unread} of the last message. */
    Map<String, String> unreadValues() {
        return reader.record().unread();
    }

    private void setFromKafka(byte @Nullable [] key, long timestamp) {
        if (readsKafkaKey && key != null) {
            kafkaKey.read(key);
        } else if (readsKafkaKey) {
            kafkaKey.clear();
        }
        for (Field field : timestamps) {
            if (timestamp == NO_TIMESTAMP) {
                field.set(Kind.NULL, "", 0);
            } else {
                field.setTimestamp(timestamp);
            }
        }
    }

    private Item endOfRule(byte @Nullable [] key, long timestamp, Origin origin) {
        if (key == null || key.length == 0) {
            return Reject.at(input, origin, Reason.KEY, "the tombstone has no Kafka key to say which rule it ends");
        }
        try {
            Named named = ruleKeys.ruleOf(key);
            long time = timestamp == NO_TIMESTAMP ? Rule.UNTIMED : Math.min(timestamp, Times.LATEST);
            return new Rule(named.key(), named.name(), time, Rule.ENDED, List.of(), origin);
        } catch (BadRecord e) {
            return Reject.at(input, origin, e.reason(), e.getMessage());
        }
    }
}
