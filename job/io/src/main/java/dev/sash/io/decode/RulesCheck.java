package dev.sash.io.decode;

import static java.util.stream.Collectors.joining;

import dev.sash.core.record.Item;
import dev.sash.core.record.Origin;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.UsageException;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.FieldNames;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Checks the rules that a stream holds at a job's start as a file of rules is checked, and names unread fields. */
public final class RulesCheck {
    private final Schema schema;
    private final MessageDecoder decoder;
    private final UnreadRuleFields unread;
    private @Nullable ReplacedRules replaced;
    private @Nullable Reject firstBad;
    private boolean anyRecord;
    private boolean anyGood;

    /** The listener hears the name of each field that a rule has and no option reads. */
    public RulesCheck(Schema schema, Consumer<String> listener) {
        this.schema = schema;
        decoder = new MessageDecoder(schema, warning -> {});
        unread = new UnreadRuleFields(schema.fields(), listener);
    }

    /** The messages from here up to {@link #finish} are checked. Of others, only the unread fields are named. */
    public void begin() {
        replaced = new ReplacedRules(schema);
    }

    /** Takes in a message as {@link MessageDecoder#decode} does. */
    public void add(byte @Nullable [] value, byte @Nullable [] key, long timestamp, Origin origin) {
        if (value == null) {
            if (replaced != null && key != null) {
                replaced.addTombstone(key);
            }
            return;
        }
        Item item = decoder.decodeValue(value, key, timestamp, origin, 0);
        anyRecord |= item != null;
        if (item instanceof Rule rule) {
            anyGood = true;
            Map<String, String> values = unread.add(decoder.unreadValues());
            if (replaced != null) {
                replaced.add(rule, values, key);
            }
        } else if (item instanceof Reject reject && firstBad == null) {
            firstBad = reject;
        }
    }

    /**
     * Ends the check, if one has begun.
     *
     * @throws UsageException if no rule is good, a named field is mistyped, or a rule replaces another by mistake
     */
    public void finish() {
        ReplacedRules checked = replaced;
        replaced = null;
        if (checked == null || !anyRecord) {
            return;
        }
        String input = schema.toString();
        requireGood(input, anyGood ? null : firstBad);
        // A rule may lack a time, a name or a condition. If all that the rules have is read, no other field was meant.
        Fields fields = decoder.fields();
        String missing = fields.namedButOptional().stream()
                .filter(field -> !field.wasEverSeen())
                .filter(field -> fields.where.contains(field) || !unread.names().isEmpty())
                .map(Field::toString)
                .distinct()
                .collect(joining(" or "));
        if (!missing.isEmpty()) {
            String advice = unread.names().isEmpty()
                    ? ""
                    : "\nNot read: " + FieldNames.quoted(unread.names()) + ". If none of that is meant, list it in "
                            + schema.option("ignore") + ".";
            throw new UsageException("no record of " + input + " has the field " + missing + "." + advice);
        }
        checked.requireNoConflict();
    }

    /** Refuses a source whose records were all bad, given the first of them. */
    public static void requireGood(String source, @Nullable Reject firstBad) {
        if (firstBad != null) {
            throw new UsageException(
                    source + " has no good record.\n" + firstBad.position() + ": " + firstBad.message());
        }
    }
}
