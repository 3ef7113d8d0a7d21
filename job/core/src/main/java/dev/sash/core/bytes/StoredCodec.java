package dev.sash.core.bytes;

/**
 * A codec of values that are kept in Flink's state. A snapshot names it by its id, and finds it again among the
 * services of this interface, so its class may move.
 */
public interface StoredCodec<T> extends Codec<T> {
    /** Never changes. */
    String id();
}
