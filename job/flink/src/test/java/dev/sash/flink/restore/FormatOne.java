package dev.sash.flink.restore;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.sash.flink.restore.SnapshotEntries.Entry;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Finds the stored forms in a snapshot of format version 1. It uses none of the product's readers. */
final class FormatOne {
    /** Each is found at one byte that matters to a restore. */
    enum Form {
        FIXED_OPTIONS,
        POSITION,
        FILE_FINGERPRINT,
        FILE_MARK,
        RECEIPT,
        COMMITTABLE,
        SUMMARY,
        EVERY_KEY_RULE,
        LOG_HEADER,
        LOG_IMAGE,
        LOG_ADDED,
        LOG_DROPPED,
        LOG_NOTED,
        RECORDS,
        PAGE_REFERENCE,
        LEAF_PAGE,
        BRANCH_PAGE,
        SPILLED_KEY,
        WAKES,
        ID,
        HELD_EVENT,
        RULE,
        NAMED_RULE,
        CONDITION,
        LAST_CHANGE,
        MEETINGS,
        WAITING_EVENT,
        STANDING_RULE,
        HISTORY_TOTALS,
        WINDOW_SHARE
    }

    /** A transaction that the snapshot holds, by its last record. */
    record Transaction(String id, long producer, long epoch, long timestamp) {}

    final Map<Form, List<Integer>> places = new EnumMap<>(Form.class);
    final Set<String> states = new TreeSet<>();
    final List<Transaction> transactions = new ArrayList<>();
    long filePosition;

    private final ByteBuffer in;
    private final String query;
    private final Map<String, Boolean> isLeafByPage = new HashMap<>();
    private String shard = "";

    FormatOne(byte[] file, String query) throws IOException {
        this.in = ByteBuffer.wrap(file);
        this.query = query;
        List<Entry> entries = SnapshotEntries.of(file);
        entries.forEach(this::read);
        // Only its parent says what a page is, so each round reaches one level further down.
        List<Entry> pages = new ArrayList<>(
                entries.stream().filter(entry -> entry.state().equals("pages")).toList());
        boolean reached = true;
        while (reached) {
            reached = pages.removeIf(this::page);
        }
    }

    private void read(Entry entry) {
        states.add(entry.state());
        in.position(entry.at());
        switch (entry.state()) {
            case SnapshotEntries.COORDINATOR -> fixedOptions();
            case "SourceReaderState" -> split();
            case "mark" -> fileMark();
            case "writer_raw_states" -> receipts();
            case "streaming_committer_raw_states" -> committables();
            case "summary" -> summary();
            case "log" -> log(entry);
            case "keys" -> spilledKey(entry);
            case "wakes" -> wakes(entry);
            case "waiting-events" -> waitingEvent();
            case "standing-rules" -> standingRule();
            case "history", "window-contents" -> slidingDataStream(entry.state());
            default -> {} // Flink's own forms, and pages.
        }
    }

    private void fixedOptions() {
        skip(3 * Integer.BYTES + "sash-options".length());
        numbers(2);
        text();
        found(Form.FIXED_OPTIONS, 1);
    }

    private void split() {
        skip(3 * Integer.BYTES);
        if (!text().equals("RULES")) {
            number();
            int fingerprint = in.position();
            boolean isFile = number() != 0;
            found(Form.POSITION, 0);
            if (isFile) {
                found(Form.FILE_FINGERPRINT, fingerprint - in.position());
                filePosition = number() / 2;
            }
        }
    }

    private void fileMark() {
        skip(Integer.BYTES);
        if (text().equals(StoredJob.OUTPUT_PATH)) {
            found(Form.FILE_MARK, 1);
        }
    }

    private void receipts() {
        skip(3 * Integer.BYTES);
        text();
        for (long left = number(); left > 0; left--) {
            found(Form.RECEIPT, 0);
            String id = text();
            long producer = number();
            long epoch = number();
            numbers(2);
            text();
            numbers(2);
            transactions.add(new Transaction(id, producer, epoch, number() / 2));
        }
    }

    /** The connector's part ends with the transactional id, and the checkpoint's number follows. */
    private void committables() {
        int length = in.getInt();
        String all = new String(in.array(), in.position(), length, ISO_8859_1);
        for (int at = all.indexOf("stored:"); at >= 0; at = all.indexOf("stored:", at + 1)) {
            found(Form.COMMITTABLE, at + all.charAt(at - 1));
        }
    }

    private void summary() {
        skip(Integer.BYTES);
        numbers(4);
        if (!query.contains("-join")) {
            numbers(6);
            found(Form.SUMMARY, 0);
            skip(1);
            for (long left = number(); left > 0; left--) {
                rule(Form.EVERY_KEY_RULE);
            }
        }
    }

    /** Passes the null flag and the TTL's time, and returns where the value ends. */
    private int tableValue(Entry entry) {
        shard = entry.key().substring(1, 1 + Integer.BYTES);
        skip(1 + Long.BYTES);
        int length = in.getInt();
        return in.position() + length;
    }

    private void log(Entry entry) {
        int end = tableValue(entry);
        if (entry.key().endsWith("header")) {
            numbers(3);
            if (in.get(in.position()) != 0) {
                found(Form.LOG_HEADER, 0);
            }
            return;
        }
        while (in.position() < end) {
            Form change = List.of(Form.LOG_IMAGE, Form.LOG_ADDED, Form.LOG_DROPPED, Form.LOG_NOTED)
                    .get(in.get());
            if (change != Form.LOG_DROPPED) {
                found(change, 1);
            }
            text();
            switch (change) {
                case LOG_IMAGE -> slot();
                case LOG_NOTED -> note();
                case LOG_ADDED -> record(in.get());
                default -> {
                    numbers(2);
                    found(change, -2);
                }
            }
        }
    }

    private void spilledKey(Entry entry) {
        tableValue(entry);
        found(Form.SPILLED_KEY, 0);
        numbers(2);
        slot();
    }

    private void wakes(Entry entry) {
        tableValue(entry);
        found(Form.WAKES, 0);
    }

    private void slot() {
        for (int lane = 0; lane < 3; lane++) {
            if (in.get() == 0) {
                records(lane, Form.RECORDS);
            } else {
                children();
            }
        }
        note();
    }

    private void records(int lane, Form form) {
        long count = number();
        if (count > 0) {
            found(form, 1);
        }
        for (; count > 0; count--) {
            record(lane);
        }
    }

    private void record(int lane) {
        numbers(1);
        if (lane == 2) {
            found(Form.ID, -1);
        }
        numbers(2);
        if (in.get() != 0) {
            if (lane == 1 && !query.contains("-join")) {
                found(Form.HELD_EVENT, 6);
            }
            text();
        }
    }

    private void children() {
        for (long left = number(); left > 0; left--) {
            boolean isLeaf = in.get() != 0;
            isLeafByPage.put(shard + number(), isLeaf);
            numbers(2);
            found(Form.PAGE_REFERENCE, 0);
            totals();
        }
    }

    /** Returns false if no parent of the page has been read. */
    private boolean page(Entry entry) {
        in.position(entry.at());
        tableValue(entry);
        Boolean isLeaf = isLeafByPage.get(shard + entry.key().substring(1 + Integer.BYTES + 2));
        if (isLeaf == null) {
            return false;
        }
        if (isLeaf) {
            records(0, Form.LEAF_PAGE);
        } else {
            found(Form.BRANCH_PAGE, 0);
            children();
        }
        return true;
    }

    private void note() {
        if (in.get() == 0) {
            return;
        }
        if (query.contains("ttl-join")) {
            numbers(1);
            found(Form.MEETINGS, -1);
            numbers(1);
            return;
        }
        numbers(1);
        for (long left = in.get() == 0 ? 0 : number(); left > 0; left--) {
            rule(Form.RULE);
        }
        for (long left = number(); left > 0; left--) {
            rule(null);
            found(Form.LAST_CHANGE, 0);
            totals();
        }
    }

    /** A null form is for the copy of a rule that stands beside its last totals. */
    private void rule(Form form) {
        if (form != null && in.get(in.position()) != 0) {
            found(Form.NAMED_RULE, 1);
        }
        text();
        numbers(1);
        if (form != null) {
            found(form, 0);
        }
        numbers(1);
        for (long left = number(); left > 0; left--) {
            text();
            if (form != null) {
                found(Form.CONDITION, 1);
            }
            text();
            text();
        }
    }

    private void totals() {
        numbers(4);
        numbers(in.get() == 0 ? 0 : 4);
    }

    private void waitingEvent() {
        skip(Integer.BYTES + 1);
        text();
        numbers(1);
        found(Form.WAITING_EVENT, 0);
    }

    private void standingRule() {
        skip(1 + Integer.BYTES);
        numbers(2);
        found(Form.STANDING_RULE, 1);
    }

    private void slidingDataStream(String state) {
        if (query.startsWith("sliding") && query.endsWith("datastream")) {
            if (state.equals("history")) {
                found(Form.HISTORY_TOTALS, 1 + Integer.BYTES);
            } else {
                skip(Integer.BYTES);
                text();
                numbers(2);
                found(Form.WINDOW_SHARE, 0);
            }
        }
    }

    private void found(Form form, int ahead) {
        places.computeIfAbsent(form, unused -> new ArrayList<>()).add(in.position() + ahead);
    }

    private long number() {
        long value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    private void numbers(int count) {
        for (int i = 0; i < count; i++) {
            number();
        }
    }

    private String text() {
        byte[] text = new byte[(int) number()];
        in.get(text);
        return new String(text, ISO_8859_1);
    }

    private void skip(int bytes) {
        in.position(in.position() + bytes);
    }
}
