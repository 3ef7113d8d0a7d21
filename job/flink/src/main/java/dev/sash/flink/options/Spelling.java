package dev.sash.flink.options;

import java.util.Collection;
import java.util.Comparator;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a misspelt word was meant to be. */
public final class Spelling {
    private static final int MOST_EDITS = 3;
    private static final int LETTERS_PER_EDIT = 3;

    private Spelling() {}

    public static Optional<String> nearest(String word, Collection<String> known) {
        return nearest(word, known, MOST_EDITS);
    }

    /** A short word is allowed fewer edits, since a few would turn it into any other. */
    public static Optional<String> nearest(String word, Collection<String> known, int mostEdits) {
        LevenshteinDistance edits = LevenshteinDistance.getDefaultInstance();
        int most = Math.min(mostEdits, word.length() / LETTERS_PER_EDIT);
        return known.stream()
                .filter(other -> edits.apply(word, other) <= most)
                .min(Comparator.comparing(other -> edits.apply(word, other)));
    }

    /** The sentence that offers it, to follow another. */
    public static String didYouMean(String meant) {
        return " Did you mean " + meant + "?";
    }
}
