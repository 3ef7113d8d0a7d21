package dev.sash.io.fetch;

import dev.sash.core.record.Item;
import java.util.List;

/**
 * Decoded items of one partition, on their way from a fetcher's thread to the reader.
 *
 * @param times for each item, the time to which it advances the watermark, or {@code Times.START}
 * @param writtenAt the latest Kafka timestamp of the items that have a time, else when they were read
 * @param position the partition's position after these items
 * @param reread whether an earlier run has written their rejects
 * @param weight about a unit for each item and for each kilobyte
 */
@SuppressWarnings("ArrayRecordComponent") // Boxing would cost an object for each record, and chunks are never compared.
public record Chunk(
        List<Item> items, long[] times, long writtenAt, int partition, long position, boolean reread, int weight) {}
