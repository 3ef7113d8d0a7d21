package dev.sash.flink.options;

import dev.sash.core.value.Labels;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import picocli.CommandLine;
import picocli.CommandLine.MissingParameterException;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.OverwrittenOptionException;
import picocli.CommandLine.ParseResult;

/**
 * A command line, split into options and their texts.
 *
 * @param texts by option name
 * @param problems what could not be split: unknown and repeated options, missing values
 */
public record Arguments(Map<String, String> texts, List<String> problems) {
    public static Arguments parse(String... args) {
        CommandSpec command = CommandSpec.create();
        declareOn(command);
        return of(new CommandLine(command).parseArgs(args));
    }

    /** Adds the job's options to a command, and has its parser go on after a problem. */
    public static void declareOn(CommandSpec command) {
        // A value such as @key names a field, not a file of arguments.
        command.parser().expandAtFiles(false).collectErrors(true).unmatchedArgumentsAllowed(true);
        for (Option<?> option : Options.declarations()) {
            List<String> choices = option.type.choices();
            command.addOption(OptionSpec.builder(option.name)
                    .type(String.class)
                    .paramLabel(option.type.label())
                    .completionCandidates(choices.isEmpty() ? null : choices)
                    .build());
        }
    }

    /** The job's arguments among those of a command that was prepared by {@link #declareOn}. */
    public static Arguments of(ParseResult parsed) {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Option<?> option : Options.declarations()) {
            OptionSpec matched = parsed.matchedOption(option.name);
            if (matched != null && !matched.originalStringValues().isEmpty()) {
                texts.put(option.name, matched.originalStringValues().get(0));
            }
        }
        List<String> problems = new ArrayList<>();
        boolean valueMayFollow = false;
        for (String argument : parsed.unmatched()) {
            // The value of an unknown option is not shown: it may be a secret.
            if (argument.matches("(?s)--?[A-Za-z].*")) {
                problems.add(unknown(
                        argument.split("=", 2)[0],
                        parsed.commandSpec().optionsMap().keySet()));
                valueMayFollow = !argument.contains("=");
            } else if (valueMayFollow) {
                valueMayFollow = false;
            } else {
                problems.add("'" + argument + "' belongs to no option. Put quotes around a value that has spaces");
            }
        }
        parsed.errors().stream().map(Arguments::describe).distinct().forEach(problems::add);
        return new Arguments(texts, problems);
    }

    private static String describe(Exception error) {
        if (error instanceof OverwrittenOptionException e && e.getOverwritten() instanceof OptionSpec option) {
            return option.longestName() + " is given more than once";
        }
        if (error instanceof MissingParameterException e && e.getMissing().get(0) instanceof OptionSpec option) {
            return option.longestName() + " needs a value: " + option.paramLabel();
        }
        return String.valueOf(error.getMessage());
    }

    private static String unknown(String name, Set<String> known) {
        String lastWord = "." + name.replaceFirst("^-+", "");
        List<String> likely = Spelling.nearest(name, known)
                .map(List::of)
                .orElseGet(() ->
                        known.stream().filter(other -> other.endsWith(lastWord)).toList());
        if (!likely.isEmpty()) {
            return name + " is not an option." + Spelling.didYouMean(Labels.anyOf(likely));
        }
        return name + " is not an option"
                + (name.startsWith("--kafka.") ? ". Client properties go in the file of --kafka.config" : "");
    }
}
