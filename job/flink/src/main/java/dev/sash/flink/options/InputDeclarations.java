package dev.sash.flink.options;

import dev.sash.core.record.Input;
import dev.sash.core.spec.Pipeline;
import dev.sash.io.schema.FieldSpec.Role;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Names and lists the options that {@link InputOptions} declares. As its superclass, it is set up before them. */
abstract class InputDeclarations {
    final Input input;
    final List<Option<?>> all = new ArrayList<>();
    final Map<Role, Option<String>> roles = new EnumMap<>(Role.class);
    private final Pipeline[] pipelines;

    InputDeclarations(Input input, Pipeline... pipelines) {
        this.input = input;
        this.pipelines = pipelines;
    }

    /** Declares an option of every input. */
    <T> Option<T> option(String suffix, ValueType<T> type) {
        return declare(Section.EVERY_INPUT, true, suffix, type);
    }

    /** Declares an option of some inputs. For the others it is in no list, so it is never given. */
    <T> Option<T> option(Set<Input> owners, String suffix, ValueType<T> type) {
        return declare(Section.INPUTS, owners.contains(input), suffix, type);
    }

    /** Declares an option that decides which records an input gives. Rules are read anew at each restore. */
    <T> Option<T> reading(String suffix, ValueType<T> type) {
        return option(suffix, type).onRestore(input == Input.RULES ? Restore.MAY_CHANGE : Restore.FIXED_WITH_THE_FILE);
    }

    /** Declares the option that names a role's field. */
    Option<String> field(Role role, Input... owners) {
        String suffix = "." + role.label();
        Option<String> option = owners.length == 0
                ? option(suffix, ValueTypes.FIELD)
                : option(Set.of(owners), suffix, ValueTypes.FIELD);
        if (all.contains(option)) {
            roles.put(role, option);
        }
        return option.byDefault(role.label());
    }

    private <T> Option<T> declare(Section section, boolean isOwn, String suffix, ValueType<T> type) {
        Option<T> option = new Option<>(section, "--" + input.label() + suffix, type).in(pipelines);
        if (isOwn) {
            all.add(option);
        }
        return option;
    }
}
