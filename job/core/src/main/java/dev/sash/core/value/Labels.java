package dev.sash.core.value;

import java.util.List;
import java.util.Locale;

/** How options and messages spell the constants of an enum. */
public final class Labels {
    private Labels() {}

    /** Such as {@code interval-join}. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Such as "rolling, sliding or ttl-join". */
    public static String ofAny(List<? extends Enum<?>> constants) {
        return anyOf(constants.stream().map(Labels::of).toList());
    }

    /** Such as "a, b or c". */
    public static String anyOf(List<String> words) {
        int last = words.size() - 1;
        return last == 0 ? words.getFirst() : String.join(", ", words.subList(0, last)) + " or " + words.getLast();
    }
}
