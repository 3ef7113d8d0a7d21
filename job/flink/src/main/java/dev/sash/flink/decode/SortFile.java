package dev.sash.flink.decode;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataWriter;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** A temporary file of encoded items: blocks that each begin with their length, and an empty one at the end. */
final class SortFile {
    private static final int BLOCK_BYTES = 1 << 16;

    private SortFile() {}

    /** An item that is moved about without being decoded. */
    static final class Entry {
        /** The two objects' headers, the time and the references. */
        private static final int OVERHEAD_BYTES = 56;

        final long time;
        final byte[] item;

        Entry(long time, byte[] item) {
            this.time = time;
            this.item = item;
        }
    }

    /** A source of entries. */
    abstract static class Entries extends DataReader<Entry> {
        @Override
        public int estimateSizeInBytes(Entry entry) {
            return Entry.OVERHEAD_BYTES + entry.item.length;
        }

        @Override
        public void close() throws IOException {}
    }

    static final class Writer extends DataWriter<Entry> implements AutoCloseable {
        private final DataOutputStream out;
        private final Runnable beforeBlock;
        private final ByteWriter block = new ByteWriter();

        Writer(OutputStream out, Runnable beforeBlock) {
            this.out = new DataOutputStream(out);
            this.beforeBlock = beforeBlock;
        }

        @Override
        public void writeEntry(Entry entry) throws IOException {
            block.writeLong(entry.time);
            block.writeBytes(entry.item);
            if (block.size() >= BLOCK_BYTES) {
                beforeBlock.run();
                writeBlock();
            }
        }

        @Override
        public void close() throws IOException {
            try (out) {
                if (block.size() > 0) {
                    writeBlock();
                }
                writeBlock();
            }
        }

        private void writeBlock() throws IOException {
            out.writeInt(block.size());
            out.write(block.array(), 0, block.size());
            block.clear();
        }
    }

    static final class Reader extends Entries {
        private final DataInputStream in;
        private ByteReader block = new ByteReader(new byte[0]);
        private boolean ended;

        Reader(InputStream in) {
            this.in = new DataInputStream(in);
        }

        @Override
        public @Nullable Entry readNext() throws IOException {
            if (!ended && !block.hasMore()) {
                byte[] bytes = new byte[in.readInt()];
                in.readFully(bytes);
                block = new ByteReader(bytes);
                ended = bytes.length == 0;
            }
            return ended ? null : new Entry(block.readLong(), block.readBytes());
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
