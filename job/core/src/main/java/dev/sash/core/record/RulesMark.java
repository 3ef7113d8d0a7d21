package dev.sash.core.record;

/**
 * Brackets the rules that exist at a start or a restore. It goes to every subtask.
 *
 * @param edition a hash of a rules file's content, or {@link #LIVE}. Stored rules of another
 *     edition are dropped, since a file is the whole truth; a stream only adds to what is stored
 * @param complete false before the first rule, true once all that exist have been sent
 */
public record RulesMark(long edition, boolean complete) implements Item {
    public static final long LIVE = 0;

    /** Stands for the marks of a job that has no rules input. */
    public static final RulesMark NO_RULES = new RulesMark(-1, true);
}
