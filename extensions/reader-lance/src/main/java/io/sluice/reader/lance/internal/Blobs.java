package io.sluice.reader.lance.internal;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.lance.Dataset;
import org.lance.fragment.DataFile;
import org.lance.schema.LanceField;

/** Turns the {@code {position, size}} that Lance scans for a blob into a reference that names its file. */
record Blobs(Location root, Map<List<String>, Integer> fieldIds) implements Serializable {
    private static final String KEY = "lance-encoding:blob";
    private static final Type REFERENCE =
            Type.struct(Field.of("path", Type.STRING), Field.of("offset", Type.INT64), Field.of("size", Type.INT64));

    /** Finds the blobs among scanned columns and in their structs. */
    static Blobs find(Location root, Schema scanned, Dataset dataset) {
        Blobs blobs = new Blobs(root, new HashMap<>());
        for (Field field : scanned.fields()) {
            if (mayHoldBlob(field)) {
                blobs.collect(List.of(), field, dataset.getLanceSchema().fields());
            }
        }
        return blobs;
    }

    private static boolean isBlob(Field field) {
        return field.type().kind() == Kind.STRUCT
                && (field.metadata().containsKey(KEY)
                        || "lance.blob.v2".equals(field.metadata().get("ARROW:extension:name")));
    }

    private static boolean mayHoldBlob(Field field) {
        return isBlob(field) || field.type().fields().stream().anyMatch(Blobs::mayHoldBlob);
    }

    private static List<String> below(List<String> parent, Field field) {
        return Stream.concat(parent.stream(), Stream.of(field.name())).toList();
    }

    private void collect(List<String> parent, Field field, List<LanceField> siblings) {
        List<String> path = below(parent, field);
        LanceField stored = siblings.stream()
                .filter(each -> each.getName().equals(field.name()))
                .findFirst()
                .orElseThrow();
        if (field.type().kind() != Kind.STRUCT) {
            throw refusal(path, "has blobs inside a list");
        }
        if (!isBlob(field)) {
            field.type().fields().stream()
                    .filter(Blobs::mayHoldBlob)
                    .forEach(child -> collect(path, child, stored.getChildren()));
        } else if (Schema.of(field.type().fields()).names().equals(List.of("position", "size"))) {
            fieldIds.put(path, stored.getId());
        } else {
            throw refusal(path, "is a Blob V2 column");
        }
    }

    private static DataException refusal(List<String> path, String what) {
        return new DataException("the column " + Messages.quote(String.join(".", path)) + " " + what
                + ", which is not supported; leave it out with columnsToRead");
    }

    Field retype(List<String> parent, Field field) {
        List<String> path = below(parent, field);
        if (fieldIds.containsKey(path)) {
            Map<String, String> metadata = new LinkedHashMap<>(field.metadata());
            metadata.remove(KEY);
            return new Field(field.name(), REFERENCE, true, metadata);
        }
        if (!mayHoldBlob(field)) {
            return field;
        }
        return field.withType(Type.struct(
                field.type().fields().stream().map(child -> retype(path, child)).toList()));
    }

    Column resolve(List<String> parent, Field field, Column column, DataFragment fragment) {
        if (!mayHoldBlob(field)) {
            return column;
        }
        List<String> path = below(parent, field);
        StructColumn struct = (StructColumn) column;
        Integer id = fieldIds.get(path);
        if (id != null) {
            return fragment.fileOf(id)
                    .map(file -> references(path, struct, file))
                    .orElseGet(() -> Column.nulls(REFERENCE, column.size()));
        }
        List<Column> children = new ArrayList<>();
        for (Field child : field.type().fields()) {
            children.add(resolve(path, child, struct.children().get(children.size()), fragment));
        }
        return new StructColumn(retype(parent, field).type(), struct.size(), struct.validity(), children);
    }

    private Column references(List<String> path, StructColumn scanned, DataFile file) {
        if (file.getBaseId().isPresent()) {
            throw refusal(path, "has blobs in another dataset's folder");
        }
        int rows = scanned.size();
        FixedColumn positions = (FixedColumn) scanned.flatten(0);
        FixedColumn sizes = (FixedColumn) scanned.flatten(1);
        // File version 2.0 spells a null as no bytes at position 1.
        Bits validity =
                Bits.of(rows, row -> !sizes.isNull(row) && (sizes.getLong(row) != 0 || positions.getLong(row) != 1));
        Column paths =
                Column.repeat(Type.STRING, DatasetFolders.dataFile(root, file).address(), rows);
        return new StructColumn(REFERENCE, rows, validity, List.of(paths, signed(positions), signed(sizes)));
    }

    private static Column signed(FixedColumn column) {
        return new FixedColumn(Type.INT64, column.size(), null, column.data(), column.start(0));
    }
}
