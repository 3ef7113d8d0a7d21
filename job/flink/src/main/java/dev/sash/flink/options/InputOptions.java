package dev.sash.flink.options;

import static dev.sash.flink.options.ValueTypes.FIELDS;
import static dev.sash.flink.options.ValueTypes.choice;

import dev.sash.core.expr.Condition;
import dev.sash.core.expr.Conditions;
import dev.sash.core.record.Input;
import dev.sash.core.spec.JoinSpec;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.text.TimeParser;
import dev.sash.core.value.Labels;
import dev.sash.flink.spec.Approach;
import dev.sash.io.connector.InputConnector;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.format.Formats;
import dev.sash.io.schema.FieldSpec;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.FormatSpec;
import dev.sash.io.schema.FormatSpec.KeyFormat;
import dev.sash.io.schema.FormatSpec.KeyType;
import java.util.List;
import java.util.Set;

/** The options of one input: {@code --events}, {@code --events.key} and so on. */
final class InputOptions extends InputDeclarations {
    private static final Set<Input> SIDES = Set.of(Input.LEFT, Input.RIGHT);

    static final InputOptions EVENTS = new InputOptions(Input.EVENTS, Pipeline.ROLLING, Pipeline.SLIDING);
    static final InputOptions RULES = new InputOptions(Input.RULES, Pipeline.ROLLING, Pipeline.SLIDING);
    static final InputOptions LEFT = new InputOptions(Input.LEFT, JobOptions.JOIN_PIPELINES);
    static final InputOptions RIGHT = new InputOptions(Input.RIGHT, JobOptions.JOIN_PIPELINES);
    static final List<InputOptions> ALL = List.of(EVENTS, RULES, LEFT, RIGHT);

    final Option<InputConnector> location = option(Set.of(input), "", Locations.INPUT)
            .help(
                    switch (input) {
                        case EVENTS -> "The events: a key, an amount and a time each.";
                        case RULES -> "The rules: a key, a window and perhaps a time each. Optional with --window.";
                        case LEFT, RIGHT -> "The " + input.label() + " side of a join.";
                    })
            .onRestore(input == Input.RULES ? Restore.MAY_CHANGE : Restore.FIXED_KIND)
            .storedAs(job -> job.input(input).connector().kind());

    final Option<List<String>> key = option(".key", FIELDS)
            .help("The key's field, or several for a compound key. @key is the Kafka record's.")
            .byDefault("key")
            .fixed();
    final Option<KeyFormat> keyFormat = option(".key-format", choice(KeyFormat.class))
            .help("How the Kafka record's key is encoded; @key.id is a field of a json key."
                    + " Unless this is given, a key that looks binary or like JSON is a reject.")
            .byDefault("text")
            .fixed()
            .storedAs(job -> Labels.of(storedKeyFormat(job.input(input))));
    final Option<KeyType> keyType = option(".key-type", choice(KeyType.class))
            .help("With number, the key 1001.0 is the key 1001. Unless this is given, 1001.0 may be a reject.")
            .byDefault("text")
            .fixed();
    final Option<String> time = field(Role.TIME)
            .help("The time's field. @timestamp is the Kafka record's.")
            .fixed()
            .storedAs(job -> input != Input.RULES && job.given().orDefault(JobOptions.TIME)
                    ? null
                    : job.input(input).fields().field(Role.TIME));
    final Option<Condition> where = reading(".where", new ValueType<>("CONDITION", Conditions::parse))
            .help("Skips the records that do not meet FIELD OP VALUE [and ...], with = != < <= > >=.");
    final Option<String> format = reading(".format", ValueTypes.oneOf(Formats.names(), word -> word))
            .help("JSON is lines, or a file of one array.")
            .byDefault("by a file's extension; json on Kafka; csv on a socket");
    final Option<List<String>> columns = reading(".columns", FIELDS)
            .help("The names of the columns of CSV with no header.")
            .byDefault("on streams, key,amount,time (events), key,window,time (rules) or key,value,time (joins)");
    final Option<Character> delimiter = reading(".delimiter", ValueTypes.DELIMITER)
            .help("What separates CSV fields: a character, tab, or space for runs of blanks.")
            .byDefault("the comma, semicolon, tab or bar that gives the header");
    final Option<Character> decimal = reading(".decimal", ValueTypes.DECIMAL)
            .help("The decimal mark, a point or a comma.")
            .byDefault("whichever a number can only mean");
    final Option<List<String>> nullWords = reading(".null", ValueTypes.NULL_WORDS)
            .help("The unquoted CSV words that mean null, or none.")
            .byDefault(String.join(",", FormatSpec.NULL_WORDS));
    final Option<String> charset = reading(".charset", ValueTypes.CHARSET)
            .help("The encoding of the text.")
            .byDefault("UTF-8");
    final Option<String> timeFormat = reading(".time-format", ValueTypes.TIME_FORMAT)
            .help(TimeParser.NAMED_FORMATS + " or a DateTimeFormatter pattern.")
            .byDefault("ISO 8601, a year-first date or an epoch number; on a socket, auto-ms");

    final Option<String> amount = field(Role.AMOUNT, Input.EVENTS)
            .help("The amount's field.")
            .fixed()
            .storedAs(job -> job.needsAmounts() ? job.input(input).fields().field(Role.AMOUNT) : null);
    final Option<String> id = field(Role.ID, Input.EVENTS)
            .help("The id's field. An event whose key and id are in the kept history is skipped as a resend.")
            .byDefault("none")
            .under(Approach.STATE)
            .fixed()
            .storedAs(job -> job.input(input).fields().named().getOrDefault(Role.ID, "(none)"));

    final Option<String> window = field(Role.WINDOW, Input.RULES).help("The field of a rule's window.");
    final Option<String> name = field(Role.NAME, Input.RULES)
            .help("The field of a rule's name. A key has one rule in force for each name.")
            .under(Approach.STATE);
    final Option<String> when = field(Role.WHEN, Input.RULES)
            .help("The field of a rule's condition, such as sum > 1000 and count >= 3.")
            .under(Approach.STATE);
    final Option<Long> unit = option(Set.of(Input.RULES), ".unit", ValueTypes.UNIT)
            .help("The unit of windows that are bare numbers. Without it they are refused.");
    final Option<List<String>> ignore = option(Set.of(Input.RULES), ".ignore", FIELDS)
            .help("The fields of rules that are known not to matter, or all.");

    final Option<List<String>> keep = SIDES.contains(input)
            ? option(SIDES, ".keep", FIELDS)
                    .help("The fields that rows show of this side.")
                    .byDefault("all")
            : option(Set.of(Input.EVENTS), ".keep", FIELDS)
                    .help("The fields to copy to a row's event object, or all.")
                    .in(Pipeline.ROLLING);
    final Option<Long> ttl = option(SIDES, ".ttl", ValueTypes.TTL)
            .help("How long this side's records are remembered, or never.")
            .byDefault("--ttl")
            .in(Pipeline.TTL_JOIN)
            .fixed()
            .storedAs(job -> ValueTypes.TTL.speller().apply(memory(job).ttl()));
    final Option<Boolean> refresh = option(SIDES, ".refresh", ValueTypes.either("write", "match"))
            .help("Whether this side's TTL counts from a record's writing or its last match.")
            .byDefault("match if this side's unmatched records are written, else write")
            .in(Pipeline.TTL_JOIN)
            .fixed()
            .storedAs(job -> memory(job).refreshedByMatch() ? "match" : "write");

    private InputOptions(Input input, Pipeline... pipelines) {
        super(input, pipelines);
    }

    static InputOptions of(Input input) {
        return ALL.stream()
                .filter(options -> options.input == input)
                .findFirst()
                .orElseThrow();
    }

    /** The format counts only where state holds a part of the Kafka record's key. */
    private static KeyFormat storedKeyFormat(InputSpec spec) {
        KeyFormat format = spec.format().keyFormat();
        boolean storesKafkaKey = spec.fields().key().stream().anyMatch(FieldSpec::isOfKafkaKey)
                || FieldSpec.isOfKafkaKey(spec.fields().field(Role.ID));
        return storesKafkaKey && format != null ? format : KeyFormat.TEXT;
    }

    private JoinSpec.Memory memory(FixedOptions job) {
        JoinSpec.Ttl join = (JoinSpec.Ttl) job.query();
        return input == Input.LEFT ? join.left() : join.right();
    }
}
