package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * A schema's columns, and those of them that a read wants.
 *
 * @param size what each record batch holds
 */
record StoredSchema(
        List<StoredField> all, List<StoredField> wanted, Map<String, String> metadata, StoredField.Place size) {
    static StoredSchema of(
            List<StoredField> all, Projection projection, Map<String, String> metadata, StoredField.Place size) {
        List<StoredField> wanted = StoredField.pick(all, projection.prune(StoredField.fieldsOf(all)));
        for (StoredField column : wanted) {
            column.lackingType().ifPresent(type -> {
                throw new DataException(
                        "the column " + Messages.quote(column.field().name()) + " holds Arrow's " + type
                                + ", which Sluice has no type for; name the other columns in columnsToRead (--columns)");
            });
        }
        return new StoredSchema(all, wanted, metadata, size);
    }

    /** That of the blocks. */
    Schema ofWanted() {
        return Schema.of(StoredField.fieldsOf(wanted)).withMetadata(metadata);
    }

    /** The wanted columns, and in their places all others that could be read. */
    Schema ofReadable() {
        Schema blocks = ofWanted();
        List<Field> fields = new ArrayList<>();
        for (StoredField column : all) {
            int index = blocks.indexOf(column.field().name());
            if (index >= 0 || column.lackingType().isEmpty()) {
                fields.add(index >= 0 ? blocks.field(index) : column.field());
            }
        }
        return blocks.withFields(fields);
    }

    /** The dictionaries that the wanted columns need, by their ids. */
    Map<Long, StoredField.Encoding> dictionaries() {
        Map<Long, StoredField.Encoding> byId = new HashMap<>();
        wanted.forEach(column -> column.forEachDictionary(encoding -> {
            StoredField.Encoding shared = byId.putIfAbsent(encoding.id(), encoding);
            if (shared != null
                    && !shared.values().type().equals(encoding.values().type())) {
                throw IpcInput.corrupt("the dictionary " + encoding.id() + " has two types");
            }
        }));
        return byId;
    }
}
