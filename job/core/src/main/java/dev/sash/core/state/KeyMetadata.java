package dev.sash.core.state;

import dev.sash.core.bytes.ByteWriter;

/** What a pipeline remembers of a key besides its records. */
public interface KeyMetadata {
    void writeTo(ByteWriter out);

    /** Roughly the bytes of heap that it takes. */
    long weight();
}
