package dev.sash.core.text;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.TimeZone;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The names that a pattern's {@code z} may read. BST or IST is several zones, so only those of the job's zone count. */
final class ZoneNames {
    private final ZoneId zone;
    private final Pattern ownNames;

    ZoneNames(ZoneId zone) {
        this.zone = zone;
        // Standard names come first: Java may give a zone with no summer time the same name for both.
        ownNames = Pattern.compile(
                "(?<!\\p{L})(?:(?<standard>" + names(false) + ")|" + names(true) + ")(?!\\p{L})",
                Pattern.CASE_INSENSITIVE);
    }

    /** GMT is London's name in winter, but means the same everywhere and all year. */
    private String names(boolean summer) {
        return Stream.of(TimeZone.SHORT, TimeZone.LONG)
                .map(style -> TimeZone.getTimeZone(zone).getDisplayName(summer, style, Locale.ENGLISH))
                .map(name -> isUniversal(name) ? "(?!)" : Pattern.quote(name))
                .collect(Collectors.joining("|"));
    }

    private static boolean isUniversal(String name) {
        return name.startsWith("GMT") || name.startsWith("UT") || name.contains("Universal");
    }

    /** The text with a name that Java surely knows in place of the zone's own. */
    String parseable(String text) {
        return ownNames.matcher(text).replaceFirst("UTC");
    }

    /** The offset that the text's name stands for. {@code guess} is the zone that Java has taken it for. */
    ZoneOffset offset(LocalDateTime local, ZoneId guess, String text) {
        Matcher own = ownNames.matcher(text);
        if (own.find()) {
            boolean summer = own.group("standard") == null;
            return zone.getRules().getValidOffsets(local).stream()
                    .filter(offset -> zone.getRules().isDaylightSavings(local.toInstant(offset)) == summer)
                    .findFirst()
                    .orElseThrow(() -> BadText.of(text, "has a name that --zone " + zone + " does not go by then"));
        }
        if (!isBeyondDoubt(guess, text)) {
            throw BadText.of(
                    text, "has a zone name that is not one of " + zone + ": give --zone the region that it stands for");
        }
        return LocalTimes.offset(local, guess, text);
    }

    /** UTC, an offset, or a region that is spelt out. */
    private static boolean isBeyondDoubt(ZoneId guess, String text) {
        String id = guess.getId().toUpperCase(Locale.ROOT);
        boolean spelt = text.toUpperCase(Locale.ROOT).contains(id);
        return guess instanceof ZoneOffset
                || guess.normalized().equals(ZoneOffset.UTC)
                || (spelt && (id.contains("/") || isUniversal(id)));
    }
}
