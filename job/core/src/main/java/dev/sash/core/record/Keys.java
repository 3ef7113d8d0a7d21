package dev.sash.core.record;

/** Joins the parts of a key, and a key and a rule's name, with {@code |}. A backslash escapes it and itself. */
public final class Keys {
    private Keys() {}

    /** A key and the name of one of its rules, which is empty for the unnamed one. */
    public record Named(String key, String name) {
        /** As rows and rules are keyed on Kafka. */
        public String joined() {
            return name.isEmpty() ? key : key + '|' + escape(name);
        }

        /** Undoes {@link #joined}, for keys of so many parts. */
        public static Named split(String joined, int keyParts) {
            int bars = 0;
            int lastBar = -1;
            boolean escaped = false;
            for (int i = 0; i < joined.length(); i++) {
                char c = joined.charAt(i);
                if (c == '|' && !escaped) {
                    bars++;
                    lastBar = i;
                }
                escaped = c == '\\' && !escaped;
            }
            boolean forEveryKey = lastBar == 1 && joined.startsWith(Rule.EVERY_KEY);
            return bars < keyParts && !forEveryKey
                    ? new Named(joined, "")
                    : new Named(joined.substring(0, lastBar), unescape(joined.substring(lastBar + 1)));
        }
    }

    /**
     * A key of one part, as {@link Named#joined} needs it to be told from a key with a name. Only a key that would be
     * misread is escaped, so {@code DOMAIN\kim} stays as it is.
     */
    public static String escapeSingle(String key) {
        return needsEscapes(key) ? escape(key) : key;
    }

    /** Undoes {@link #escapeSingle}. */
    public static String unescapeSingle(String text) {
        String key = unescape(text);
        return escapeSingle(key).equals(text) ? key : text;
    }

    /** The key that two or more parts make. */
    public static String compound(String... parts) {
        StringBuilder key = new StringBuilder(escape(parts[0]));
        for (int i = 1; i < parts.length; i++) {
            key.append('|').append(escape(parts[i]));
        }
        return key.toString();
    }

    private static boolean needsEscapes(String key) {
        return key.indexOf('|') >= 0 || key.endsWith("\\");
    }

    private static String unescape(String part) {
        return part.indexOf('\\') < 0 ? part : part.replaceAll("\\\\(.)", "$1");
    }

    private static String escape(String part) {
        return part.indexOf('\\') < 0 && part.indexOf('|') < 0
                ? part
                : part.replace("\\", "\\\\").replace("|", "\\|");
    }
}
