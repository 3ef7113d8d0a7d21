package dev.sash.io.connector.file;

import com.fasterxml.sort.DataReader;
import com.fasterxml.sort.DataWriter;
import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A temporary file of encoded items: blocks that each begin with their length, and an empty one at the end. */
final class SortFile {
    private static final int BLOCK_BYTES = 1 << 16;

    private SortFile() {}

    /** An item that is moved about without being decoded. */
    static final class Entry {
        /** The two objects' headers, the time and the references. */
        private static final int OVERHEAD_BYTES = 64;

        final long time;
        final byte[] bytes;
        final int offset;
        final int length;

        Entry(long time, byte[] bytes, int offset, int length) {
            this.time = time;
            this.bytes = bytes;
            this.offset = offset;
            this.length = length;
        }

        /** One with bytes of its own. */
        Entry copy() {
            return new Entry(time, Arrays.copyOfRange(bytes, offset, offset + length), 0, length);
        }
    }

    /** A source of entries. */
    abstract static class Entries extends DataReader<Entry> {
        @Override
        public int estimateSizeInBytes(Entry entry) {
            return Entry.OVERHEAD_BYTES + entry.length;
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
            block.writeBytes(entry.bytes, entry.offset, entry.length);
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
        private byte[] bytes = {};
        private ByteReader block = new ByteReader(bytes);
        private boolean ended;

        Reader(InputStream in) {
            this.in = new DataInputStream(in);
        }

        @Override
        public @Nullable Entry readNext() throws IOException {
            if (!ended && !block.hasMore()) {
                bytes = new byte[in.readInt()];
                in.readFully(bytes);
                block = new ByteReader(bytes);
                ended = bytes.length == 0;
            }
            if (ended) {
                return null;
            }
            long time = block.readLong();
            int length = block.readSize();
            return new Entry(time, bytes, block.skip(length), length);
        }

        @Override
        public void close() throws IOException {
            in.close();
        }
    }
}
