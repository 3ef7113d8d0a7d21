package dev.sash.core.record;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.bytes.StoredCodec;
import dev.sash.core.expr.Threshold;
import dev.sash.core.value.Amount;
import org.jspecify.annotations.Nullable;

/** The binary form of items. The stock approaches keep it in their state, so it is a stored format. */
public final class ItemCodec implements StoredCodec<Item> {
    private static final int PLAIN_EVENT = 0;
    private static final int EVENT = 1;
    private static final int LEFT = 2;
    private static final int RIGHT = 3;
    private static final int RULE = 4;
    private static final int PROGRESS = 5;
    private static final int RULES_MARK = 6;
    private static final int REJECT = 7;
    private static final int SKIPPED = 8;

    @Override
    public String id() {
        return "item";
    }

    @Override
    public void write(Item item, ByteWriter out) {
        switch (item) {
            case Event event -> writeEvent(event, out);
            case JoinRecord record -> {
                writeHead(record.isLeft() ? LEFT : RIGHT, record, out);
                out.writeCount(record.nanos());
                out.writeBoolean(record.partnersMayBeUnread());
                out.writeSlice(record.json());
                writeOrigin(record.origin(), out);
            }
            case Rule rule -> {
                writeHead(RULE, rule, out);
                out.writeString(rule.name());
                out.writeCount(rule.window());
                Threshold.writeAll(rule.when(), out);
                writeOrigin(rule.origin(), out);
                out.writeBoolean(rule.reread());
            }
            case InputProgress progress -> writeProgress(progress, out);
            case RulesMark mark -> {
                out.writeByte(RULES_MARK);
                out.writeLong(mark.edition());
                out.writeBoolean(mark.complete());
            }
            case Reject reject -> writeReject(reject, out);
            case Skipped skipped -> {
                out.writeByte(SKIPPED);
                out.writeLong(skipped.time());
            }
        }
    }

    @Override
    public Item read(ByteReader in) {
        int tag = in.readByte();
        return switch (tag) {
            case PLAIN_EVENT -> new Event(in.readString(), in.readLong(), Amount.readFrom(in));
            case EVENT ->
                new Event(
                        in.readString(),
                        in.readLong(),
                        Amount.readFrom(in),
                        in.readOptionalText(),
                        in.readOptionalString(),
                        readOrigin(in));
            case LEFT, RIGHT ->
                new JoinRecord(
                        tag == LEFT ? Input.LEFT : Input.RIGHT,
                        in.readString(),
                        in.readLong(),
                        in.version() == 1 ? 0 : in.readSize(),
                        in.version() > 1 && in.readBoolean(),
                        in.readText(),
                        readOrigin(in));
            case RULE -> readRule(in);
            case PROGRESS -> readProgress(in);
            case RULES_MARK -> new RulesMark(in.readLong(), in.readBoolean());
            case REJECT ->
                new Reject(
                        in.readString(),
                        Reason.valueOf(in.readString()),
                        in.readString(),
                        in.readString(),
                        in.readString());
            case SKIPPED -> new Skipped(in.readLong());
            default -> throw new IllegalStateException("unknown kind of item: " + tag);
        };
    }

    private static void writeHead(int tag, Keyed record, ByteWriter out) {
        out.writeByte(tag);
        out.writeString(record.key());
        out.writeLong(record.time());
    }

    private static void writeEvent(Event event, ByteWriter out) {
        boolean plain = event.kept() == null && event.id() == null && event.origin() == null;
        writeHead(plain ? PLAIN_EVENT : EVENT, event, out);
        event.amount().writeTo(out);
        if (!plain) {
            out.writeOptionalSlice(event.kept());
            out.writeOptionalString(event.id());
            writeOrigin(event.origin(), out);
        }
    }

    private static Rule readRule(ByteReader in) {
        String key = in.readString();
        long time = in.readLong();
        return new Rule(
                key, in.readString(), time, in.readCount(), Threshold.readAll(in), readOrigin(in), in.readBoolean());
    }

    private static void writeProgress(InputProgress progress, ByteWriter out) {
        out.writeByte(PROGRESS);
        out.writeString(progress.input().name());
        out.writeCount(progress.reader());
        out.writeCount(progress.partitions());
        out.writeCount(progress.allPartitions());
        out.writeLong(progress.watermark());
        out.writeLong(progress.confirmed());
        out.writeLong(progress.newest());
        out.writeLong(progress.silence().duration());
        out.writeLong(progress.silence().recordAge());
        out.writeLong(progress.silence().idleFrom());
        out.writeBoolean(progress.ended());
        out.writeLong(progress.completeSince());
    }

    private static InputProgress readProgress(ByteReader in) {
        return new InputProgress(
                Input.valueOf(in.readString()),
                in.readSize(),
                in.readSize(),
                in.readSize(),
                in.readLong(),
                in.readLong(),
                in.readLong(),
                new InputProgress.Silence(in.readLong(), in.readLong(), in.readLong()),
                in.readBoolean(),
                in.readLong());
    }

    private static void writeReject(Reject reject, ByteWriter out) {
        out.writeByte(REJECT);
        out.writeString(reject.input());
        out.writeString(reject.reason().name());
        out.writeString(reject.message());
        out.writeString(reject.position());
        out.writeString(reject.record());
    }

    private static void writeOrigin(@Nullable Origin origin, ByteWriter out) {
        out.writeBoolean(origin != null);
        if (origin != null) {
            origin.writeTo(out);
        }
    }

    private static @Nullable Origin readOrigin(ByteReader in) {
        return in.readBoolean() ? Origin.readFrom(in) : null;
    }
}
