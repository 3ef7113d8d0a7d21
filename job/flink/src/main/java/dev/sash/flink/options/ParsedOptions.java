package dev.sash.flink.options;

import dev.sash.core.text.BadText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The options that the user gave, and what is wrong with them. Reading goes on after a problem, so that all are found. */
final class ParsedOptions {
    private final Map<String, String> texts;
    private final Set<String> problems;
    private final Map<String, String> unused = new LinkedHashMap<>();

    ParsedOptions(Arguments arguments) {
        texts = arguments.texts();
        problems = new LinkedHashSet<>(arguments.problems());
    }

    boolean has(Option<?> option) {
        return texts.containsKey(option.name);
    }

    /** Empty if the option is absent or its value is bad. */
    <T> Optional<T> get(Option<T> option) {
        String text = texts.get(option.name);
        if (text == null) {
            return Optional.empty();
        }
        if (text.isEmpty()) {
            refuse(option + " needs a value: " + option.type.label());
            return Optional.empty();
        }
        try {
            return Optional.of(option.type.reader().apply(text));
        } catch (IllegalArgumentException | BadText e) {
            refuse(option + ": " + e.getMessage());
            return Optional.empty();
        }
    }

    /** For an option whose default is a value, spelt as the user would. */
    <T> T orDefault(Option<T> option) {
        return get(option).orElseGet(() -> option.type.reader().apply(option.byDefault));
    }

    <T> Optional<T> required(Option<T> option, Object by) {
        if (!has(option)) {
            refuse(by + " needs " + option.usage());
        }
        return get(option);
    }

    /** The option as the user wrote it, for a message. */
    String shown(Option<?> option) {
        return option + " " + texts.get(option.name);
    }

    void refuse(String problem) {
        problems.add(problem);
    }

    /** Notes that these options, though harmless, have no effect on this job. */
    void unused(String why, Option<?>... options) {
        for (Option<?> option : options) {
            if (has(option)) {
                unused.putIfAbsent(option.name, option + " has no effect " + why);
            }
        }
    }

    List<String> problems() {
        return new ArrayList<>(problems);
    }

    /** A line for each of the named options that has no effect. */
    List<String> notesOn(Collection<String> names) {
        return unused.entrySet().stream()
                .filter(note -> names.contains(note.getKey()))
                .map(Map.Entry::getValue)
                .toList();
    }
}
