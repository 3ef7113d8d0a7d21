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

    /** The time of a change that does not come. It is after every time, and as a timer's time it is none. */
    public static final long NEVER = Times.END;

    private static final int VERSION_WEIGHT = 128;

    /** In order of name, then of time. No two share both. */
    private final List<RuleVersion> versions = new ArrayList<>(1);

    /** Adds the rule, unless it would be one name too many. Adding the same rules again changes nothing. */
    public boolean add(Rule rule) {
        String name = rule.name();
        int first = countUpTo(name, Rule.UNTIMED - 1);
        int end = countUpTo(name, Times.END);
        boolean addsName = rule.window() != Rule.ENDED
                && (first == end || versions.get(end - 1).isEnd());
        if (addsName && versions.size() >= MAX_NAMES && countNames() >= MAX_NAMES) {
            return false;
        }
        int from = countUpTo(name, rule.time() - 1);
        int to = countUpTo(name, rule.supersedesUpTo());
        if (rule.time() == Rule.UNTIMED && rule.window() == Rule.ENDED) {
            versions.subList(from, to).clear();
        } else if (to == from + 1) {
            versions.set(from, RuleVersion.of(rule));
        } else {
            versions.subList(from, to).clear();
            versions.add(from, RuleVersion.of(rule));
        }
        return true;
    }

    /** Removes a rule, and says whether it was there. */
    public boolean remove(Rule rule) {
        int at = countUpTo(rule.name(), rule.time()) - 1;
        boolean held = at >= 0 && versions.get(at).equals(RuleVersion.of(rule));
        if (held) {
            versions.remove(at);
        }
        return held;
    }

    /** The name's rule in force at that time. */
    private @Nullable RuleVersion inForce(String name, long time) {
        int after = countUpTo(name, time);
        RuleVersion latest = after == 0 ? null : versions.get(after - 1);
        return latest != null && latest.name().equals(name) && !latest.isEnd() ? latest : null;
    }

    /** Adds each name's rule in force at that time, in place of a found one of that name. */
    void overlay(long time, List<RuleVersion> found) {
        if (!found.isEmpty()) {
            found.removeIf(other -> inForce(other.name(), time) != null);
        }
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            RuleVersion version = inForce(versions.get(at).name(), time);
            if (version != null) {
                found.add(version);
            }
        }
    }

    /** The time of the first version after that time, or {@link #NEVER}. */
    long nextChange(long time) {
        long next = NEVER;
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
     * Drops the versions that were replaced by that time, and says whether there were any. A dated
     * end stays, since it must outrank an older rule that arrives later.
     */
    public boolean dropReplaced(long time) {
        int before = versions.size();
        for (int at = 0; at < versions.size(); at = nextName(at)) {
            int latest = countUpTo(versions.get(at).name(), time) - 1;
            if (latest > at) {
                versions.subList(at, latest).clear();
            }
        }
        return versions.size() < before;
    }

    /** The first time at which {@link #dropReplaced} would find a replaced version, or {@link #NEVER}. */
    public long firstReplacement() {
        long first = NEVER;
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
        for (RuleVersion version : versions) {
            longest = Math.max(longest, version.window());
        }
        return longest;
    }

    public int size() {
        return versions.size();
    }

    public boolean isEmpty() {
        return versions.isEmpty();
    }

    /** Roughly the bytes of heap that it takes. */
    public long weight() {
        return (long) VERSION_WEIGHT * versions.size();
    }

    /** Names whose last version is an end do not count. */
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
            RuleVersion version = versions.get(middle);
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
            book.versions.add(RuleVersion.readFrom(in));
        }
        return book;
    }
}
