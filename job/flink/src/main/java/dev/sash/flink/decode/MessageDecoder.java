package dev.sash.flink.decode;

import dev.sash.core.item.Input;
import dev.sash.core.item.Item;
import dev.sash.core.item.Origin;
import dev.sash.core.item.Reason;
import dev.sash.core.item.Reject;
import dev.sash.core.item.Rule;
import dev.sash.core.item.Skipped;
import dev.sash.core.text.Keys.Named;
import dev.sash.core.value.Times;
import dev.sash.flink.decode.Field.Kind;
import dev.sash.flink.spec.FieldSpec;
import dev.sash.flink.spec.FormatSpec.Syntax;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.JobSpec;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Decodes the Kafka records or socket lines of one input. One thread at a time may use it. */
public final class MessageDecoder {
    /** The largest record. */
    public static final int MAX_BYTES = RawRecord.MAX_BYTES;

    public static final long NO_TIMESTAMP = -1;

    private static final Logger LOG = LoggerFactory.getLogger(MessageDecoder.class);

    private final Input input;
    private final Field[] besideValue;
    private final UnseenFields unseen;
    private final RuleKeys ruleKeys;
    private final RecordDecoder decoder;
    private final MessageText text;
    private final MessageText keyText;

    public MessageDecoder(JobSpec job, InputSpec spec) {
        this(job, spec, LOG::warn);
    }

    MessageDecoder(JobSpec job, InputSpec spec, Consumer<String> warnings) {
        Fields fields = new Fields(job, spec);
        input = spec.input();
        besideValue = fields.besideValue().toArray(Field[]::new);
        ruleKeys = new RuleKeys(job, spec);
        decoder = new RecordDecoder(
                job, spec, fields, syntax(spec), spec.location().toString());
        text = new MessageText(spec.format().charset());
        keyText = new MessageText(spec.format().charset());
        unseen = new UnseenFields(fields, () -> decoder.syntax().json(text), job.maxRejects(), warnings);
    }

    static Syntax syntax(InputSpec spec) {
        Syntax given = spec.format().syntax();
        return given != null ? given : Syntax.ofStream(spec.location());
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
        try {
            if (value == null) {
                return input == Input.RULES ? endOfRule(key, timestamp, origin) : new Skipped(Times.START);
            }
            RecordDecoder.requireWithinLimit(value.length > MAX_BYTES);
            text.load(value);
            text.trim();
            for (Field field : besideValue) {
                setFromKafka(field, key, timestamp);
            }
            Item item = decoder.decode(text, origin, wallTime);
            if (!unseen.isEmpty() && item != null) {
                unseen.check(item, origin);
            }
            return item instanceof Rule rule && key != null ? keyed(rule, key) : item;
        } catch (BadRecord e) {
            return Reject.at(input, origin, e.reason(), e.getMessage());
        }
    }

    /** A field of the input's {@code where} that no message so far has had, named for the user. */
    public @Nullable String unseenWhereField() {
        return unseen.ofWhere();
    }

    private void setFromKafka(Field field, byte @Nullable [] key, long timestamp) {
        boolean isKey = field.name().equals(FieldSpec.KAFKA_KEY);
        if (isKey && key != null) {
            field.set(Kind.TEXT, validKey(key), 0);
        } else if (!isKey && timestamp != NO_TIMESTAMP) {
            field.set(Kind.NUMBER, Long.toString(timestamp), 0);
        } else {
            field.set(Kind.NULL, "", 0);
        }
    }

    private String validKey(byte[] key) {
        RecordDecoder.requireWithinLimit(key.length > MAX_BYTES);
        keyText.load(key);
        if (keyText.isDamaged()) {
            throw new BadRecord(Reason.CHARSET, "the Kafka key is not valid text in the input's charset");
        }
        return keyText.toString();
    }

    private Rule keyed(Rule rule, byte[] key) {
        keyText.load(key);
        return ruleKeys.remember(rule, key, keyText.toString());
    }

    private Rule endOfRule(byte @Nullable [] key, long timestamp, Origin origin) {
        if (key == null || key.length == 0) {
            throw new BadRecord(Reason.KEY, "the tombstone has no Kafka key to say which rule it ends");
        }
        Named named = ruleKeys.ruleOf(key, () -> validKey(key));
        long time = timestamp == NO_TIMESTAMP ? Rule.UNTIMED : Math.min(timestamp, Times.LATEST);
        return new Rule(named.key(), named.name(), time, Rule.ENDED, List.of(), origin);
    }
}
