package io.sluice.internal.data;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Sorts the parts of records and maps by column. A name in camel case stands for a known column in snake case. */
final class StructValues {
    private final Set<String> known;
    private final Set<JavaType> records = new HashSet<>();
    private final Map<String, String> columnByKey = new HashMap<>();
    private final Map<String, Set<JavaType>> declared = new LinkedHashMap<>();
    private final List<Map<String, @Nullable Object>> rows = new ArrayList<>();

    StructValues(Collection<String> known) {
        this.known = new LinkedHashSet<>(known);
    }

    /** The known column that a name stands for, or else the name. */
    static String columnFor(String name, Predicate<String> isKnown) {
        boolean isCamelCase = !name.isEmpty() && Character.isLowerCase(name.charAt(0)) && name.indexOf('_') < 0;
        String snakeCase = isCamelCase && !isKnown.test(name) ? Records.snakeCase(name) : name;
        return isKnown.test(snakeCase) ? snakeCase : name;
    }

    /** A row that has both spellings means two columns. */
    private String columnOf(String key, Predicate<String> isInRow) {
        String column = columnByKey.computeIfAbsent(key, name -> columnFor(name, known::contains));
        return column.equals(key) || isInRow.test(column) ? key : column;
    }

    private Set<JavaType> typesOf(String column) {
        return declared.computeIfAbsent(column, unused -> new LinkedHashSet<>());
    }

    void declare(JavaType record) {
        if (records.add(record)) {
            List<String> names =
                    record.components().stream().map(JavaType.Component::name).toList();
            record.components()
                    .forEach(part ->
                            typesOf(columnOf(part.name(), names::contains)).add(part.type()));
        }
    }

    void add(Map<String, @Nullable Object> row) {
        Map<String, @Nullable Object> byColumn = row;
        boolean isCopied = false;
        for (Map.Entry<String, @Nullable Object> part : row.entrySet()) {
            String column = columnOf(part.getKey(), row::containsKey);
            declared.computeIfAbsent(column, unused -> new LinkedHashSet<>());
            if (!column.equals(part.getKey())) {
                byColumn = isCopied ? byColumn : new HashMap<>(row);
                isCopied = true;
                byColumn.put(column, byColumn.remove(part.getKey()));
            }
        }
        rows.add(byColumn);
    }

    /** The columns that were declared or given a value, in first-seen order. */
    Set<String> given() {
        return declared.keySet();
    }

    /** The same, but with the known ones first and in their own order. */
    Set<String> names() {
        Set<String> names = new LinkedHashSet<>(known);
        names.retainAll(given());
        names.addAll(given());
        return names;
    }

    Set<JavaType> declared(String column) {
        return declared.getOrDefault(column, Set.of());
    }

    /** A column's value in each row, asking for those of the rows that do not name it. */
    List<@Nullable Object> values(String column, IntFunction<@Nullable Object> otherwise) {
        List<@Nullable Object> values = new ArrayList<>(rows.size());
        for (Map<String, @Nullable Object> row : rows) {
            values.add(row.containsKey(column) ? row.get(column) : otherwise.apply(values.size()));
        }
        return values;
    }
}
