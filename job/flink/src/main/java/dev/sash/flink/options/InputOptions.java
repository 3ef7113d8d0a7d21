package dev.sash.flink.options;

import static dev.sash.core.spec.Pipeline.INTERVAL_JOIN;
import static dev.sash.core.spec.Pipeline.ROLLING;
import static dev.sash.core.spec.Pipeline.SLIDING;
import static dev.sash.core.spec.Pipeline.TTL_JOIN;
import static dev.sash.core.spec.Pipeline.WINDOW_JOIN;
import static dev.sash.flink.options.Syntaxes.FIELD;
import static dev.sash.flink.options.Syntaxes.FIELDS;

import dev.sash.core.expr.Condition;
import dev.sash.core.expr.Conditions;
import dev.sash.core.record.Input;
import dev.sash.core.spec.Pipeline;
import dev.sash.core.text.TimeParser;
import dev.sash.flink.options.Option.Syntax;
import dev.sash.flink.spec.Approach;
import dev.sash.io.connector.InputConnector;
import dev.sash.io.format.Formats;
import dev.sash.io.schema.FieldSpec.Role;
import dev.sash.io.schema.FormatSpec;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The options of one input: {@code --events}, {@code --events.key} and so on. */
final class InputOptions {
    static final InputOptions EVENTS = new InputOptions(Input.EVENTS, "The events: a key, an amount and a time each.");
    static final InputOptions RULES = new InputOptions(
            Input.RULES, "The rules: a key, a window and perhaps a time each. Optional with --window.");
    static final InputOptions LEFT = new InputOptions(Input.LEFT, "The left side of a join.");
    static final InputOptions RIGHT = new InputOptions(Input.RIGHT, "The right side of a join.");
    static final List<InputOptions> ALL = List.of(EVENTS, RULES, LEFT, RIGHT);

    final Input input;
    final Option<InputConnector> location;

    // Every input has these.
    final Option<List<String>> key;
    final Option<FormatSpec.KeyFormat> keyFormat;
    final Option<FormatSpec.KeyType> keyType;
    final Option<Condition> where;
    final Option<String> format;
    final Option<List<String>> columns;
    final Option<Character> delimiter;
    final Option<Character> decimal;
    final Option<List<String>> nullWords;
    final Option<String> charset;
    final Option<String> timeFormat;
    final Option<String> time;

    // Only the inputs that list them in particular() have these.
    final Option<List<String>> keep;
    final Option<Long> unit;
    final Option<List<String>> ignore;
    final Option<Long> ttl;
    final Option<Boolean> refresh;

    final Map<Role, Option<String>> roles = new EnumMap<>(Role.class);

    private InputOptions(Input input, String help) {
        this.input = input;
        Pipeline[] pipelines = isJoinSide()
                ? new Pipeline[] {INTERVAL_JOIN, WINDOW_JOIN, TTL_JOIN}
                : new Pipeline[] {ROLLING, SLIDING};
        location = Option.of("--" + input.label(), Locations.INPUT, help)
                .in(pipelines)
                .onRestore(input == Input.RULES ? Restore.MAY_CHANGE : Restore.FIXED_KIND);

        key = declare("key", FIELDS, "The key's field, or several for a compound key. @key is the Kafka record's.")
                .byDefault("key")
                .fixed();
        keyFormat = declare(
                        "key-format",
                        Syntaxes.choice(FormatSpec.KeyFormat.class),
                        "How the Kafka record's key is encoded; @key.id is a field of a json key."
                                + " Unless this is given, a key that looks binary or like JSON is a reject.")
                .byDefault("text")
                .fixed();
        keyType = declare(
                        "key-type",
                        Syntaxes.choice(FormatSpec.KeyType.class),
                        "With number, the key 1001.0 is the key 1001. Unless this is given, 1001.0 may be a reject.")
                .byDefault("text")
                .fixed();
        time = field(Role.TIME, "The time's field. @timestamp is the Kafka record's.")
                .fixed();
        where = reading(
                "where",
                new Syntax<>("CONDITION", Conditions::parse),
                "Skips the records that do not meet FIELD OP VALUE [and ...], with = != < <= > >=.");
        format = reading(
                        "format",
                        Syntaxes.oneOf(Formats.names(), name -> name),
                        "JSON is lines, or a file of one array.")
                .byDefault("by a file's extension; json on Kafka; csv on a socket");
        columns = reading("columns", FIELDS, "The names of the columns of CSV with no header.")
                .byDefault("on streams, key,amount,time (events), key,window,time (rules) or key,value,time (joins)");
        delimiter = reading(
                        "delimiter",
                        Syntaxes.DELIMITER,
                        "What separates CSV fields: a character, tab, or space for runs of blanks.")
                .byDefault("the comma, semicolon, tab or bar that gives the header");
        decimal = reading("decimal", Syntaxes.DECIMAL, "The decimal mark, a point or a comma.")
                .byDefault("whichever a number can only mean");
        nullWords = reading("null", Syntaxes.NULL_WORDS, "The unquoted CSV words that mean null, or none.")
                .byDefault(String.join(",", FormatSpec.NULL_WORDS));
        charset = reading("charset", Syntaxes.CHARSET, "The encoding of the text.")
                .byDefault("UTF-8");
        timeFormat = reading(
                        "time-format",
                        Syntaxes.TIME_FORMAT,
                        TimeParser.NAMED_FORMATS + " or a DateTimeFormatter pattern.")
                .byDefault("ISO 8601, a year-first date or an epoch number; on a socket, auto-ms");

        keep = isJoinSide()
                ? declare("keep", FIELDS, "The fields that rows show of this side.")
                        .byDefault("all")
                : declare("keep", FIELDS, "The fields to copy to a row's event object, or all.")
                        .in(ROLLING);
        unit = declare(
                "unit", Syntaxes.UNIT, "The unit of windows that are bare numbers. Without it they are refused.");
        ignore = declare("ignore", FIELDS, "The fields of rules that are known not to matter, or all.");
        ttl = declare("ttl", Syntaxes.TTL, "How long this side's records are remembered, or never.")
                .byDefault("--ttl")
                .in(TTL_JOIN)
                .fixed();
        refresh = declare(
                        "refresh",
                        Syntaxes.either("write", "match"),
                        "Whether this side's TTL counts from a record's writing or its last match.")
                .byDefault("match if this side's unmatched records are written, else write")
                .in(TTL_JOIN)
                .fixed();
        declareRoles();
    }

    private void declareRoles() {
        roles.put(Role.TIME, time);
        if (input == Input.EVENTS) {
            roles.put(Role.AMOUNT, field(Role.AMOUNT, "The amount's field.").fixed());
            roles.put(
                    Role.ID,
                    field(
                                    Role.ID,
                                    "The id's field. An event whose key and id are in the kept history is skipped as a resend.")
                            .byDefault("none")
                            .under(Approach.STATE)
                            .fixed());
        } else if (input == Input.RULES) {
            roles.put(Role.WINDOW, field(Role.WINDOW, "The field of a rule's window."));
            roles.put(
                    Role.NAME,
                    field(Role.NAME, "The field of a rule's name. A key has one rule in force for each name.")
                            .under(Approach.STATE));
            roles.put(
                    Role.WHEN,
                    field(Role.WHEN, "The field of a rule's condition, such as sum > 1000 and count >= 3.")
                            .under(Approach.STATE));
        }
    }

    /** An option that decides which records the input gives. Rules are read anew at each restore. */
    private <T> Option<T> reading(String lastWord, Syntax<T> syntax, String help) {
        return declare(lastWord, syntax, help)
                .onRestore(input == Input.RULES ? Restore.MAY_CHANGE : Restore.FIXED_WITH_THE_FILE);
    }

    private Option<String> field(Role role, String help) {
        return declare(role.label(), FIELD, help).byDefault(role.label());
    }

    static InputOptions of(Input input) {
        return switch (input) {
            case EVENTS -> EVENTS;
            case RULES -> RULES;
            case LEFT -> LEFT;
            case RIGHT -> RIGHT;
        };
    }

    Option<String> role(Role role) {
        return Objects.requireNonNull(roles.get(role));
    }

    private <T> Option<T> declare(String lastWord, Syntax<T> syntax, String help) {
        return Option.of(location.name() + "." + lastWord, syntax, help)
                .in(location.pipelines().toArray(Pipeline[]::new));
    }

    private boolean isJoinSide() {
        return input == Input.LEFT || input == Input.RIGHT;
    }

    /** The options that every input has. */
    List<Option<?>> common() {
        return List.of(
                key,
                keyFormat,
                keyType,
                time,
                where,
                format,
                columns,
                delimiter,
                decimal,
                nullWords,
                charset,
                timeFormat);
    }

    /** The input's location, and the options that not every input has. */
    List<Option<?>> particular() {
        List<Option<?>> options = new ArrayList<>(List.of(location));
        roles.values().stream().filter(role -> !role.equals(time)).forEach(options::add);
        options.addAll(input == Input.RULES ? List.of(unit, ignore) : List.of(keep));
        if (isJoinSide()) {
            options.addAll(List.of(ttl, refresh));
        }
        return options;
    }
}
