package io.sluice.reader.lance.internal;

import io.sluice.OptionException;
import io.sluice.arrow.ArrowBridge;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.NullColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.lance.LanceOptions;
import io.sluice.spi.Location;
import io.sluice.spi.ReadRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.lance.ipc.ScanOptions;

/**
 * The columns of a read. One that is not needed stays in the schema with the null type, so that a mistyped name is
 * still matched against all of them, and a type that cannot be read does no harm.
 *
 * @param scanned the columns that Lance is asked for, as it gives them
 */
record ScanSchema(Schema schema, Schema scanned, Blobs blobs) implements Serializable {
    static ScanSchema of(Location root, Binding binding, ReadRequest request) throws IOException {
        List<String> stored;
        Map<String, String> metadata;
        try (Binding.Scan scan = binding.scan(noRows())) {
            VectorSchemaRoot empty = scan.reader().getVectorSchemaRoot();
            stored = empty.getFieldVectors().stream().map(FieldVector::getName).toList();
            metadata = Map.copyOf(empty.getSchema().getCustomMetadata());
        }
        request.limits().checkColumns(stored.size());
        List<String> names = request.settings().find(LanceOptions.COLUMNS).orElse(stored);
        Set<String> known = Set.copyOf(stored);
        for (String name : names) {
            if (!known.contains(name)) {
                throw OptionException.unknown("column", name, stored);
            }
        }
        Schema scanned = schemaOf(
                binding,
                names.stream()
                        .filter(name -> !request.projection().within(name).isEmpty())
                        .toList());
        Blobs blobs = Blobs.find(root, scanned, binding.dataset());

        List<Field> fields = new ArrayList<>();
        for (String name : names) {
            fields.add(
                    scanned.indexOf(name) < 0
                            ? Field.of(name, Type.NULL)
                            : blobs.retype(List.of(), scanned.field(name)));
        }

        return new ScanSchema(Schema.of(fields).withMetadata(metadata), scanned, blobs);
    }

    /** Only a scan tells the types of dictionaries and blobs. */
    private static ScanOptions.Builder noRows() {
        return new ScanOptions.Builder().fragmentIds(List.of());
    }

    private static Schema schemaOf(Binding binding, List<String> names) {
        if (names.isEmpty()) {
            return Schema.of();
        }
        try (Binding.Scan scan = binding.scan(noRows().columns(names))) {
            return ArrowBridge.schemaOf(scan.reader());
        }
    }

    Block arrange(Block batch, DataFragment fragment) {
        int rows = batch.rowCount();
        List<Column> columns = new ArrayList<>();
        for (String name : schema.names()) {

            if (scanned.indexOf(name) < 0) {
                columns.add(new NullColumn(rows));
            } else {
                columns.add(blobs.resolve(List.of(), scanned.field(name), batch.column(name), fragment));
            }
        }
        return new Block(schema, rows, columns);
    }
}
