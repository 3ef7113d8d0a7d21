package dev.sash.core.state;

/**
 * One hash that gives a key both its key group and its place there. It is not {@link String#hashCode},
 * for which whole families of short keys collide. State is stored by it, so it never changes.
 */
public final class KeyHash {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private KeyHash() {}

    public static int keyGroupOf(String key, int keyGroups) {
        return keyGroupOf(of(key), keyGroups);
    }

    static int of(String key) {
        long hash = key.length();
        for (int at = 0; at < key.length(); at++) {
            hash = (Long.rotateLeft(hash, 23) ^ key.charAt(at)) * MULTIPLIER;
        }
        return (int) (((hash ^ (hash >>> Integer.SIZE)) * MULTIPLIER) >>> Integer.SIZE);
    }

    /** By the high bits, which leaves the low ones to tell a key group's keys apart. */
    static int keyGroupOf(int hash, int keyGroups) {
        return (int) ((Integer.toUnsignedLong(hash) * keyGroups) >>> Integer.SIZE);
    }
}
