package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.BytesColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flatbuf.MessageHeader;

/** Finds the categories of ordered categoricals, which only their dictionaries list. */
final class OrderedCategories {
    /** The name of a column that has it, by the id of each dictionary whose order is wanted. */
    private final Map<Long, String> columns = new HashMap<>();

    private final Map<Long, List<String>> found = new HashMap<>();

    OrderedCategories(StoredSchema schema, Set<String> unordered) {
        for (StoredField column : schema.wanted()) {
            String name = column.field().name();
            if (unordered.stream().noneMatch(path -> path.equals(name) || path.startsWith(name + "."))) {
                column.forEachDictionary(encoding -> {
                    if (encoding.isOrdered()) {
                        columns.put(encoding.id(), name);
                        found.put(encoding.id(), List.of());
                    }
                });
            }
        }
    }

    boolean areWanted() {
        return !columns.isEmpty();
    }

    /** The categories by the id of their dictionary. Where a stream replaces one, the fullest holds. */
    Map<Long, List<String>> read(MessageSource messages, Dictionaries dictionaries) throws IOException {
        Map<Long, Dictionary> latest = new HashMap<>();
        for (IpcMessage message = messages.next(); message != null; message = messages.next()) {
            Map.Entry<Long, Dictionary> made = message.type() == MessageHeader.DictionaryBatch
                    ? dictionaries.apply(message).orElse(null)
                    : null;
            if (made != null && columns.containsKey(made.getKey())) {
                Dictionary replaced = latest.put(made.getKey(), made.getValue());
                if (replaced != null && !replaced.equals(made.getValue())) {
                    add(made.getKey(), replaced);
                }
            }
        }
        for (Map.Entry<Long, Dictionary> last : latest.entrySet()) {
            add(last.getKey(), last.getValue());
        }
        return found;
    }

    private void add(long id, Dictionary dictionary) throws IOException {
        Set<String> distinct = new LinkedHashSet<>();
        for (int part = 0; part < dictionary.partCount(); part++) {
            BytesColumn values = (BytesColumn) dictionary.values(part);
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    int start = values.start(row);
                    distinct.add(new String(values.data(), start, values.end(row) - start, charsetOf(values.type())));
                }
            }
        }
        List<String> is = List.copyOf(distinct);
        List<String> was = found.getOrDefault(id, List.of());
        List<String> fuller = is.size() > was.size() ? is : was;
        List<String> other = is.size() > was.size() ? was : is;
        if (!fuller.stream().filter(Set.copyOf(other)::contains).toList().equals(other)) {
            throw new DataException("column " + Messages.quote(columns.getOrDefault(id, ""))
                    + " has the ordered categories " + Messages.quote(String.join(" < ", is)) + ", but had "
                    + Messages.quote(String.join(" < ", was))
                    + "; state its type with dtypes to read it without an order");
        }
        found.put(id, fuller);
    }

    /** How {@link Field#categories()} spells values of a type. */
    static Charset charsetOf(Type type) {
        return type.kind() == Kind.STRING ? UTF_8 : ISO_8859_1;
    }
}
