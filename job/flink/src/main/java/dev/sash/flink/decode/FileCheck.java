package dev.sash.flink.decode;

import dev.sash.core.item.Input;
import dev.sash.core.item.Item;
import dev.sash.core.item.Keyed;
import dev.sash.core.item.Reject;
import dev.sash.core.spec.WindowSpec;
import dev.sash.core.value.Times;
import dev.sash.flink.spec.InputSpec;
import dev.sash.flink.spec.JobSpec;
import dev.sash.flink.spec.Location;
import dev.sash.flink.spec.UsageException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks a job's files before it starts. It reads of each only what it must. */
public final class FileCheck {
    /** How a spreadsheet numbers the days of the years 2000 to 2099. */
    private static final long FIRST_DAY_NUMBER = 36_526;

    private static final long LAST_DAY_NUMBER = 73_050;
    private static final long LATEST_TOY_TIME = 9_999_999;

    private final JobSpec job;
    private final InputSpec spec;
    private final Fields fields;
    private final InputFiles files;

    private List<Field> unseen;
    private long firstTime = Times.START;

    private FileCheck(JobSpec job, InputSpec spec) {
        this.job = job;
        this.spec = spec;
        this.fields = new Fields(job, spec);
        this.files = new InputFiles(spec);
        this.unseen = fields.inValue().stream().filter(Field::isRequired).toList();
    }

    /**
     * Checks every input that is a file or a folder.
     *
     * @throws UsageException if a file is missing, lacks a field or has no good record
     */
    public static void check(JobSpec job) {
        List<FileCheck> checks = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (InputSpec spec : job.inputs()) {
            if (spec.location() instanceof Location.File) {
                try {
                    FileCheck check = new FileCheck(job, spec);
                    check.run();
                    checks.add(check);
                } catch (UsageException e) {
                    problems.add(String.valueOf(e.getMessage()));
                }
            }
        }
        if (!problems.isEmpty()) {
            throw new UsageException(String.join("\n", problems));
        }
        if (checks.stream().anyMatch(check -> check.firstTime > LATEST_TOY_TIME)) {
            checks.forEach(FileCheck::refuseDayNumbers);
        }
    }

    /** Alone, 44225 is a time in toy data. Beside a file of real dates, it is more likely 29 January 2021. */
    private void refuseDayNumbers() {
        if (firstTime >= FIRST_DAY_NUMBER
                && firstTime <= LAST_DAY_NUMBER
                && spec.format().timeFormat() == null) {
            throw new UsageException(spec.location() + " has the time " + firstTime
                    + ", which could be a spreadsheet's day number: save the column as dates, or give "
                    + spec.option("time-format") + " epoch-ms");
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
            throw new UsageException("no record of " + spec.location() + " has the field "
                    + unseen.stream().map(Field::toString).collect(Collectors.joining(" or ")));
        }
    }

    /** Only the rules may be empty, and only if the job writes rows without them. */
    private void refuseUnlessDispensable() {
        String empty = "--" + spec.input().label() + " " + spec.location() + " has no records";
        if (spec.input() != Input.RULES) {
            throw new UsageException(empty);
        }
        if (job.question() instanceof WindowSpec window && window.window() == 0) {
            throw new UsageException(empty + ", so no key has a window: add a rule, or give --window");
        }
    }

    /** A skipped record is not a good one, so it cannot hide that all the wanted ones are bad. */
    private boolean hasRecords(Path path) {
        Reject firstBad = null;
        boolean anyRecord = false;
        boolean anyGood = false;
        try (FileRecords records = new FileRecords(job, spec, fields, files, path, bytes -> {})) {
            for (Item item = records.next(0); item != null; item = records.next(0)) {
                anyRecord = true;
                if (item instanceof Reject reject && firstBad == null) {
                    firstBad = reject;
                } else if (item instanceof Keyed record) {
                    anyGood = true;
                    firstTime = firstTime == Times.START ? record.time() : firstTime;
                }
                if (allSeen() && anyGood) {
                    break;
                }
            }
        }
        requireGood(path, anyGood ? null : firstBad);
        return anyRecord;
    }

    private static void requireGood(Path path, @Nullable Reject firstBad) {
        if (firstBad != null) {
            throw new UsageException(path + " has no good record.\n" + firstBad.position() + ": " + firstBad.message());
        }
    }

    private boolean allSeen() {
        if (unseen.stream().anyMatch(Field::wasEverSeen)) {
            unseen = unseen.stream().filter(field -> !field.wasEverSeen()).toList();
        }
        return unseen.isEmpty();
    }
}
