package dev.sash.core.row;

import dev.sash.core.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/**
 * A pair, or a record with no partner. The sides are JSON objects.
 *
 * @param start with {@code end}, the window of a window join; both are 0 in other joins
 * @param retraction whether this takes back an earlier row, in a changelog
 * @param partial whether a partner, or a later one for asof, may lie in what was not read
 */
public record JoinRow(
        String key,
        @Nullable Utf8 left,
        @Nullable Utf8 right,
        long start,
        long end,
        boolean retraction,
        boolean partial,
        boolean late)
        implements Row {}
