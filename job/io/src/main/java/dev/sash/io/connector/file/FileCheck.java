package dev.sash.io.connector.file;

import dev.sash.core.record.Input;
import dev.sash.core.record.Item;
import dev.sash.core.record.Keyed;
import dev.sash.core.record.Reject;
import dev.sash.core.record.Rule;
import dev.sash.core.spec.QuerySpec;
import dev.sash.core.spec.UsageException;
import dev.sash.core.spec.WindowSpec;
import dev.sash.io.connector.InputSpec;
import dev.sash.io.connector.IoSpec;
import dev.sash.io.decode.ReplacedRules;
import dev.sash.io.decode.RulesCheck;
import dev.sash.io.decode.UnreadRuleFields;
import dev.sash.io.schema.Field;
import dev.sash.io.schema.Fields;
import dev.sash.io.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Checks a job's files before it starts. It reads of each only what it must. */
public final class FileCheck {
    private final QuerySpec query;
    private final Schema schema;
    private final Fields fields;
    private final InputFiles files;

    private List<Field> unseen;

    private FileCheck(QuerySpec query, Schema schema) {
        this.query = query;
        this.schema = schema;
        this.fields = new Fields(schema);
        this.files = new InputFiles(schema);
        this.unseen = fields.inValue().stream().filter(Field::isRequired).toList();
    }

    /**
     * Checks every input that is a file or a folder.
     *
     * @throws UsageException if a file is missing, lacks a field, has no good record, or has a rule that replaces
     *     another by mistake
     */
    public static void check(IoSpec job) {
        List<String> problems = new ArrayList<>();
        for (InputSpec input : job.inputs()) {
            if (input.connector() instanceof FileConnector) {
                try {
                    new FileCheck(job.query(), job.schemaOf(input)).run();
                } catch (UsageException e) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new UsageException(String.join("\n", problems));
        }
    }

    /** A folder may hold empty files, as exports in parts do. */
    private void run() {
        boolean anyRecord = false;
        for (Path path : files.paths()) {
            anyRecord |= hasRecords(path);
        }
        if (!anyRecord) {
            refuseUnlessDispensable();
        } else if (!unseen.isEmpty()) {
            throw new UsageException("no record of " + schema.location() + " has the field "
                    + unseen.stream().map(Field::toString).collect(Collectors.joining(" or ")));
        } else if (schema.input() == Input.RULES) {
            checkRules(fields, files);
        }
    }

    /** Reads all of a file of rules, refuses one that replaces another by mistake, and returns the unread fields. */
    static Set<String> checkRules(Fields fields, InputFiles files) {
        UnreadRuleFields unread = new UnreadRuleFields(fields.schema.fields(), name -> {});
        ReplacedRules replaced = new ReplacedRules(fields.schema);
        for (Path path : files.paths()) {
            try (FileRecords records = new FileRecords(fields, files, path, bytes -> {})) {
                for (Item item = records.next(0); item != null; item = records.next(0)) {
                    if (item instanceof Rule rule) {
                        replaced.add(rule, unread.add(records.last().unread()), null);
                    }
                }
            }
        }
        replaced.requireNoConflict();
        return unread.names();
    }

    /** Only the rules may be empty, and only if the job writes rows without them. */
    private void refuseUnlessDispensable() {
        String empty = schema + " has no records";
        if (schema.input() != Input.RULES) {
            throw new UsageException(empty);
        }
        if (query instanceof WindowSpec window && window.window() == 0) {
            throw new UsageException(empty + ", so no key has a window: add a rule, or give --window");
        }
    }

    /** A skipped record is not a good one, so it cannot hide that all the wanted ones are bad. */
    private boolean hasRecords(Path path) {
        Reject firstBad = null;
        boolean anyRecord = false;
        boolean anyGood = false;
        try (FileRecords records = new FileRecords(fields, files, path, bytes -> {})) {
            for (Item item = records.next(0); item != null; item = records.next(0)) {
                anyRecord = true;
                if (item instanceof Reject reject && firstBad == null) {
                    firstBad = reject;
                } else if (item instanceof Keyed) {
                    anyGood = true;
                }
                if (allSeen() && anyGood) {
                    break;
                }
            }
        }
        RulesCheck.requireGood(path.toString(), anyGood ? null : firstBad);
        return anyRecord;
    }

    private boolean allSeen() {
        if (unseen.stream().anyMatch(Field::wasEverSeen)) {
            unseen = unseen.stream().filter(field -> !field.wasEverSeen()).toList();
        }
        return unseen.isEmpty();
    }
}
