package dev.sash.core;

import java.util.Random;

/** For the slow tests that try new input at each run. */
public final class Seeds {
    private Seeds() {}

    /** A random seed, or that of {@code -Dsash.seed}. It is printed, so that a failure can be repeated. */
    public static long fresh() {
        long seed = Long.getLong("sash.seed", new Random().nextLong());
        System.out.println("Repeat this run with -Dsash.seed=" + seed);
        return seed;
    }
}
