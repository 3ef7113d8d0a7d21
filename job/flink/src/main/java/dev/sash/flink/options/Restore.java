package dev.sash.flink.options;

import dev.sash.core.spec.Pipeline;
import dev.sash.flink.spec.Approach;

/** Whether an option may change across a restore. It may not where stored state would then mean something else. */
public enum Restore {
    MAY_CHANGE("may change"),
    FIXED("fixed"),
    /** It decides which records a file gives, so the file's reader compares it along with the content. */
    FIXED_WITH_THE_FILE("may change, but not for a file of events or join records"),
    FIXED_WHERE_IT_GROUPS_STATE("fixed in window-join, and in sliding under datastream and sql"),
    FIXED_KIND("fixed topic or kind of input"),
    FIXED_IF_COUNT_ALONE("may change, but not to or from count alone");

    private final String words;

    Restore(String words) {
        this.words = words;
    }

    public String words() {
        return words;
    }

    boolean fixes(Pipeline pipeline, Approach approach) {
        return switch (this) {
            case MAY_CHANGE, FIXED_WITH_THE_FILE -> false;
            case FIXED, FIXED_KIND, FIXED_IF_COUNT_ALONE -> true;
            case FIXED_WHERE_IT_GROUPS_STATE ->
                pipeline == Pipeline.WINDOW_JOIN || (pipeline == Pipeline.SLIDING && approach != Approach.STATE);
        };
    }
}
