package dev.sash.stored;

import dev.sash.core.bytes.FormatVersion;
import dev.sash.core.spec.UsageException;

/** The check that every reader of stored bytes makes first. */
public final class StoredFormat {
    private StoredFormat() {}

    /** Returns the version. */
    public static int requireReadable(long version) {
        if (version > FormatVersion.CURRENT) {
            throw new UsageException("This snapshot has format " + version + ", from a later release of Sash.");
        }
        return (int) version;
    }
}
