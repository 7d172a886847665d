package io.sluice.internal.datasets.sink;

import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.internal.data.SchemaFit;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.Messages;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.Plugins;
import io.sluice.spi.Reader;
import io.sluice.support.bytes.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Finds the schema in which rows join a folder, or refuses them. */
final class FolderSchema {
    private static final String TABLE = "the folder";

    /** Text states no types, so they are told from so many rows. */
    private static final long SAMPLE_ROWS = 1000;

    private FolderSchema() {}

    /** The folder's columns in its order and, where its format stores them, its types. */
    static Schema fit(Schema rows, OldFolder folder, FolderRequest request, OutputPlan plan, OutputFormat format) {
        Optional<StoredFile> model = folder.model();
        if (model.isEmpty()) {
            return rows;
        }
        String reader = plan.writer().readerName();
        boolean statesTypes =
                format.storesSchema() || Plugins.load().reader(reader).typing() == Reader.Typing.STATED;
        Function<List<Setting>, Schema> oldShard = given -> {
            List<Setting> settings = new ArrayList<>(given);
            if (!statesTypes) {
                settings.add(ReadOptions.maxRows(SAMPLE_ROWS));
            }
            return request.schemaOf(reader, model.get().location(), settings);
        };
        try {
            format.checkSpelling(rows, oldShard);
            Schema stored = oldShard.apply(format.readerSettings());
            return statesTypes
                    ? ofDeclared(rows, withKeys(stored, rows, plan.partitionColumns()))
                    : ofInferred(rows, stored);
        } catch (DataException e) {
            throw e.at("cannot append to " + Messages.location(plan.output()));
        }
    }

    private static Schema withKeys(Schema stored, Schema rows, List<String> keys) {
        List<Field> fields = new ArrayList<>(stored.fields());
        for (String key : keys) {
            String type = stored.metadata().get(PartitionNames.typeKey(key));
            if (stored.indexOf(key) < 0) {
                fields.add(type == null ? rows.field(key) : rows.field(key).withType(Type.parse(type)));
            }
        }
        return stored.withFields(fields);
    }

    private static Schema ofDeclared(Schema rows, Schema old) {
        SchemaFit.check(old, rows, TABLE);
        List<Field> fields = new ArrayList<>();
        for (Field field : old.fields()) {
            // Uniting refuses units and categories that differ, and keeps the metadata that is true of both.
            Field both =
                    Schema.of(field).unite(Schema.of(rows.field(field.name()))).field(0);
            fields.add(new Field(field.name(), field.type(), field.nullable(), both.metadata()));
        }
        boolean keepsTypes = fields.stream()
                .allMatch(field -> rows.field(field.name()).type().equals(field.type()));
        // The rows' own keys may describe the types that they had.
        return rows.withFields(fields)
                .withMetadata(Maps.filterEntries(
                        rows.metadata(),
                        entry -> keepsTypes
                                || entry.getValue().equals(old.metadata().get(entry.getKey()))));
    }

    private static Schema ofInferred(Schema rows, Schema old) {
        if (old.size() == 0) {
            return rows;
        }
        SchemaFit.checkNames(old, rows, TABLE);
        for (Field field : old.fields()) {
            Type given = rows.field(field.name()).type();
            if (clashes(given, field.type().kind())) {
                throw SchemaFit.unlike(field.name(), given, field.type().toString(), TABLE);
            }
        }
        return rows.withFields(old.names().stream().map(rows::field).toList());
    }

    /** Only what is sure, since text that was written from one type may well read as another. */
    private static boolean clashes(Type given, Kind read) {
        Kind kind = given.kind();
        if (kind == Kind.NULL || read == Kind.NULL) {
            return false;
        }
        if (read == Kind.BOOLEAN || kind == Kind.BOOLEAN) {
            return read != kind;
        }
        return read.isNumber() ? kind == Kind.STRING || kind.isNested() : kind.isSigned() && kind.isInteger();
    }
}
