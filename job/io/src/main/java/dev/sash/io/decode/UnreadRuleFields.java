package dev.sash.io.decode;

import dev.sash.io.format.RecordView;
import dev.sash.io.schema.FieldNames;
import dev.sash.io.schema.FieldSpec;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** The fields of rules that have a value and that no option reads or ignores. */
public final class UnreadRuleFields {
    private final List<String> ignored;
    private final Consumer<String> listener;
    private final Set<String> names = new LinkedHashSet<>();

    /** The listener hears each name once. */
    public UnreadRuleFields(FieldSpec fields, Consumer<String> listener) {
        this.ignored = fields.ignore();
        this.listener = listener;
    }

    /** Takes in what {@link RecordView#unread} gives, and returns it without the ignored fields. */
    public Map<String, String> add(Map<String, String> values) {
        if (values.isEmpty()) {
            return values;
        }
        values.keySet().removeIf(this::isIgnored);
        for (String name : values.keySet()) {
            if (names.size() < FieldNames.MOST_SHOWN && names.add(name)) {
                listener.accept(name);
            }
        }
        return values;
    }

    public Set<String> names() {
        return names;
    }

    private boolean isIgnored(String name) {
        return ignored.equals(FieldSpec.ALL)
                || ignored.stream().anyMatch(each -> FieldNames.isWithin(FieldNames.fold(name), FieldNames.fold(each)));
    }
}
