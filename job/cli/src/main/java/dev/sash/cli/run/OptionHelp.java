package dev.sash.cli.run;

import dev.sash.flink.options.Option;
import dev.sash.flink.options.Section;
import java.util.List;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.TextTable;
import picocli.CommandLine.IHelpSectionRenderer;
import picocli.CommandLine.Model.OptionSpec;

/** The list of options in {@code sash run --help}: the command's own, then the job's by section. */
final class OptionHelp implements IHelpSectionRenderer {
    private static final int NAME_WIDTH = 30;

    private final List<OptionSpec> own;

    OptionHelp(List<OptionSpec> own) {
        this.own = List.copyOf(own);
    }

    @Override
    public String render(Help help) {
        StringBuilder text = new StringBuilder();
        TextTable table = table(help);
        for (OptionSpec option : own) {
            String value = option.arity().max() == 0 ? "" : " " + option.paramLabel();
            table.addRowValues(String.join(", ", option.names()) + value, String.join(" ", option.description()));
        }
        text.append(help.createHeading("%nRunning:%n")).append(table);
        for (Section section : Section.values()) {
            table = table(help);
            for (Option<?> option : section.options()) {
                table.addRowValues(option.usage(), option.description());
            }
            text.append(help.createHeading("%n%s:%n", section.title())).append(table);
        }
        return text.toString();
    }

    private static TextTable table(Help help) {
        int width = help.commandSpec().usageMessage().width();
        TextTable table = TextTable.forColumns(
                help.colorScheme(),
                new Column(NAME_WIDTH, 2, Column.Overflow.SPAN),
                new Column(width - NAME_WIDTH, 1, Column.Overflow.WRAP));
        table.indentWrappedLines = 0;
        return table;
    }
}
