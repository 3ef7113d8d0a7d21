package dev.sash.core.rules;

import dev.sash.core.bytes.ByteReader;
import dev.sash.core.bytes.ByteWriter;
import dev.sash.core.record.Rule;
import dev.sash.core.value.Times;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rules of one key, or of {@code *}: for each name, its versions through time. */
public final class RuleBook {
    /** The most names that one key's rules may have at once. */
    public static final int MAX_NAMES = 1_000;

    private static final int VERSION_WEIGHT = 128;

    /** In order of name, then of time. No two share both. */
    private final List<Version> versions = new ArrayList<>(1);

    /** Takes the rule in, unless it would be one name too many. Taking the same rules again changes nothing. */
    public boolean add(Rule rule) {
        String name = rule.name();
        int first = countUpTo(name, Rule.UNTIMED - 1);
        int end = countUpTo(name, Times.END);
        boolean addsName = rule.window() != Rule.ENDED
                && (first == end || versions.get(end - 1).isEnd());
        if (addsName && versions.size() >= MAX_NAMES && countNames() >= MAX_NAMES) {
            return false;
        }
        if (rule.time() == Rule.UNTIMED) {
            versions.subList(first, end).clear();
            if (rule.window() == Rule.ENDED) {
                return true;
            }
        }
        Version version = Version.of(rule);
        int after = countUpTo(name, rule.time());
        if (after > first && versions.get(after - 1).time() == rule.time()) {
            versions.set(after - 1, version);
        } else {
            versions.add(after, version);
        }
        return true;
    }

    /** Takes a rule out again, and says whether it was there. */
    public boolean remove(Rule rule) {
        int at = countUpTo(rule.name(), rule.time()) - 1;
        boolean held = at >= 0 && versions.get(at).equals(Version.of(rule));
        if (held) {
            versions.remove(at);
        }
        return held;
    }

    /** The name's rule in force at that time. */
    public @Nullable Version inForce(String name, long time) {
        int after = countUpTo(name, time);
        Version latest = after == 0 ? null : versions.get(after - 1);
        return latest != null && latest.name().equals(name) && !latest.isEnd() ? latest : null;
    }

    /** Adds each name's rule in force at that time. */
    void collectInForce(long time, List<Version> found) {
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            Version version = inForce(versions.get(at).name(), time);
            if (version != null) {
                found.add(version);
            }
        }
    }

    /** The time of the first version after that time, or {@link Times#END}. */
    long nextChange(long time) {
        long next = Times.END;
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            String name = versions.get(at).name();
            int after = countUpTo(name, time);
            if (after < versions.size() && versions.get(after).name().equals(name)) {
                next = Math.min(next, versions.get(after).time());
            }
        }
        return next;
    }

    /**
     * Forgets the versions that were replaced by that time, and says whether there were any. A dated
     * end stays, since it must outrank an older rule that arrives later.
     */
    public boolean forgetReplaced(long time) {
        int before = versions.size();
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            int latest = countUpTo(versions.get(at).name(), time) - 1;
            if (latest > at) {
                versions.subList(at, latest).clear();
            }
        }
        return versions.size() < before;
    }

    /** The first time at which {@link #forgetReplaced} would find a replaced version, or {@link Times#END}. */
    public long firstReplacement() {
        long first = Times.END;
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            if (nextName(at) > at + 1) {
                first = Math.min(first, versions.get(at + 1).time());
            }
        }
        return first;
    }

    /** The longest window of any version, past or to come. */
    public long longestWindow() {
        long longest = 0;
        for (Version version : versions) {
            longest = Math.max(longest, version.window());
        }
        return longest;
    }

    int size() {
        return versions.size();
    }

    public boolean isEmpty() {
        return versions.isEmpty();
    }

    /** Roughly the bytes of heap that it takes. */
    public long weight() {
        return (long) VERSION_WEIGHT * versions.size();
    }

    /** Names whose last word is an end do not count. */
    private int countNames() {
        int names = 0;
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            names += versions.get(nextName(at) - 1).isEnd() ? 0 : 1;
        }
        return names;
    }

    private int nextName(int at) {
        return at + 1 == versions.size() ? at + 1 : countUpTo(versions.get(at).name(), Times.END);
    }

    private int countUpTo(String name, long time) {
        int low = 0;
        int high = versions.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            Version version = versions.get(middle);
            int order = version.name().compareTo(name);
            if (order < 0 || (order == 0 && version.time() <= time)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public void writeTo(ByteWriter out) {
        out.writeCount(versions.size());
        versions.forEach(version -> version.writeTo(out));
    }

    public static RuleBook readFrom(ByteReader in) {
        RuleBook book = new RuleBook();
        for (int left = in.readSize(); left > 0; left--) {
            book.versions.add(Version.readFrom(in));
        }
        return book;
    }
}
