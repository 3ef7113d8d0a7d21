package dev.sash.io.connector.file;

import dev.sash.core.record.Item;
import dev.sash.core.record.RulesMark;
import dev.sash.core.record.Skipped;
import dev.sash.core.spec.UsageException;
import dev.sash.core.value.Times;
import dev.sash.io.fetch.HandoverWriter;
import dev.sash.io.fetch.Signal;
import dev.sash.io.fetch.SingleSplitFetcher;
import dev.sash.io.fetch.Split;
import dev.sash.io.fetch.UnreadFieldReport;
import dev.sash.io.schema.Schema;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.MetricGroup;
import org.jspecify.annotations.Nullable;

/** Fetches a file or a folder. The same content always gives the same items, so a count of them is a position. */
final class FileFetcher extends SingleSplitFetcher {
    private final UnreadFieldReport unreadFields;
    private volatile @Nullable FileItems opened;

    FileFetcher(Schema schema, Signal toReader, MetricGroup metrics) {
        super(schema, toReader);
        unreadFields = new UnreadFieldReport(metrics);
        metrics.gauge("bytesRead", (Gauge<Long>) () -> {
            FileItems items = opened;
            return items == null ? 0 : items.bytesRead();
        });
        metrics.gauge("bytesTotal", (Gauge<Long>) () -> {
            FileItems items = opened;
            return items == null ? 0 : items.bytesTotal();
        });
    }

    @Override
    protected void read() throws InterruptedException {
        try (FileItems items = new FileItems(schema, System::currentTimeMillis)) {
            opened = items;
            items.readAhead().forEach(unreadFields);
            if (split() instanceof Split.Records records) {
                readRecords(items, records);
            } else {
                readRules(items);
            }
        }
        handover.close();
    }

    private void readRecords(FileItems items, Split.Records split) throws InterruptedException {
        long fingerprint = items.fingerprint();
        long stored = split.fingerprint();
        if (split.position() > 0 && stored != fingerprint && !items.hadSameItemsUnderAutoMs(stored)) {
            items.optionsToResume(other -> other == stored).ifPresent(this::refuseWithout);
            throw new UsageException(schema
                    + " has changed since the state was saved, or is read with other " + schema.option("*")
                    + " options or another --zone, so reading cannot resume in it."
                    + " Put the earlier content and options back, or start without the saved state.");
        }
        handover.setFingerprint(fingerprint);
        copy(items, new HandoverWriter(handover, 0, split.position(), split.seen()));
    }

    private void readRules(FileItems items) throws InterruptedException {
        long source = items.fingerprint();
        if (!hasReadRules(source)) {
            items.optionsToResume(this::hasReadRules).ifPresent(this::refuseWithout);
        }
        long seen = identifyRules(source).getOrDefault(0, 0L);
        long edition = handover.fingerprint();
        HandoverWriter writer = new HandoverWriter(handover, 0, 0, seen);
        writer.mark(new RulesMark(edition, false));
        copy(items, writer);
        writer.mark(new RulesMark(edition, true));
    }

    private void refuseWithout(String options) {
        throw new UsageException(schema
                + " has values that were read in another way when the state was saved. Give " + options
                + " to resume, or start without the saved state.");
    }

    private void copy(FileItems items, HandoverWriter writer) throws InterruptedException {
        long resumeAt = writer.position();
        long at = 0;
        for (Item item = items.next(); item != null; item = items.next(), at++) {
            if (at >= resumeAt) {
                // Only records are in time order, so what is skipped says nothing of those to come.
                writer.add(item, at, item instanceof Skipped ? Times.START : Times.END);
                if (handover.isFull()) {
                    handover.awaitRoom();
                }
            }
        }
        writer.flush();
    }

    @Override
    protected void unblock() {
        FileItems items = opened;
        if (items != null) {
            items.cancel();
        }
    }
}
