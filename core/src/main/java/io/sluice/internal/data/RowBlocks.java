package io.sluice.internal.data;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.internal.base.Guava;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes blocks of the rows that user code returns. Types only widen from one block to the next. */
public final class RowBlocks {
    private final List<Field> dtypes;
    private final List<Snapshots.Struct> rows = new ArrayList<>();
    private final Set<JavaType> recordTypes = new LinkedHashSet<>();
    private final Map<String, Field> seen = new LinkedHashMap<>();

    /** The columns that a stated type may be meant for. Empty until there is a row or a declaration. */
    private final Set<String> columns = new LinkedHashSet<>();

    private boolean hasOnlyPlainRecords = true;

    public RowBlocks(List<Field> dtypes) {
        this.dtypes = dtypes;
    }

    /** One block of all the rows that there are. A class gives its columns even if there is no row. */
    public static Block of(@Nullable Class<?> declared, Iterable<?> rows, List<Field> dtypes) {
        Guava.require();
        RowBlocks builder = new RowBlocks(dtypes);
        if (declared != null) {
            builder.recordTypes.add(JavaType.ofRows(declared));
        }
        rows.forEach(builder::add);
        Block block = builder.build(Schema.of());
        builder.checkDtypes();
        return block;
    }

    /** A row's values as they are now, to be added later. Any thread may take them. */
    public static Object copyOf(@Nullable Object row) {
        return Snapshots.ofRow(row);
    }

    /** Takes a row's values as they are now. */
    public void add(@Nullable Object row) {
        Snapshots.Struct copy = row instanceof Snapshots.Struct copied ? copied : Snapshots.ofRow(row);
        rows.add(copy);
        JavaType type = copy.type();
        if (type == null) {
            hasOnlyPlainRecords = false;
        } else if (recordTypes.add(type)) {
            hasOnlyPlainRecords &= type.raw().isRecord() && type.raw().getInterfaces().length == 0;
        }
    }

    public boolean isEmpty() {
        return rows.isEmpty();
    }

    /** The rows added since the last block. A column that the input has too keeps its spelling and its type. */
    public Block build(Schema input) {
        return finish(new Block(Schema.of(), rows.size(), List.of()), input);
    }

    /** Merges each row added since the last block into a row of this one. */
    public Block merge(Block base) {
        return finish(base, base.schema());
    }

    private Block finish(Block base, Schema input) {
        Map<String, Field> stated = new LinkedHashMap<>();
        // A batch is replaced, so a stated name may respell a column. A merge would leave the old one stale.
        Schema merged = base.schema();
        dtypes.forEach(field ->
                stated.put(StructValues.columnFor(field.name(), name -> merged.indexOf(name) >= 0), field));
        StructValues parts = new StructValues(
                Stream.concat(input.names().stream(), stated.keySet().stream()).toList());
        recordTypes.forEach(parts::declare);
        rows.forEach(row -> parts.add(row.values()));
        if (!rows.isEmpty() || !recordTypes.isEmpty()) {
            columns.addAll(input.names());
            columns.addAll(parts.given());
        }
        rows.clear();

        Set<String> names = new LinkedHashSet<>(seen.keySet());
        names.addAll(parts.given());
        names.addAll(stated.keySet());
        Block block = base;
        for (String name : names) {
            int index = merged.indexOf(name);
            List<@Nullable Object> values = parts.values(
                    name, row -> index < 0 ? null : new Cell(merged.field(index), base.column(index), row));
            Field before = input.indexOf(name) < 0 ? null : input.field(name);
            Field field =
                    Columns.named(name, () -> fieldOf(name, values, parts.declared(name), before, stated.get(name)));
            seen.put(name, field);
            block = Columns.put(block, field, Columns.named(name, () -> Column.of(field.type(), values)));
        }
        return block;
    }

    private Field fieldOf(
            String name,
            List<@Nullable Object> values,
            Set<JavaType> declared,
            @Nullable Field before,
            @Nullable Field stated) {
        Field field;
        if (stated == null || stated.type().kind() == Kind.NULL) {
            Field earlier = seen.get(name);
            field = FieldInference.unite(earlier, new FieldInference(name, declared, before, earlier).of(values));
        } else {
            field = before == null
                    ? Field.of(name, stated.type())
                    : before.withType(stated.type()).withNullable(true);
        }
        if (stated != null) {
            for (Map.Entry<String, String> entry : stated.metadata().entrySet()) {
                field = field.withMetadata(entry.getKey(), entry.getValue());
            }
        }
        return field;
    }

    /** Whether no later row is expected to bring a column: all were records that belong to no family. */
    public boolean knowsAllColumns() {
        return hasOnlyPlainRecords && recordTypes.size() == 1;
    }

    /** Refuses a stated type that no row has had a column for. */
    public void checkDtypes() {
        for (Field field : dtypes) {
            if (!columns.isEmpty() && !columns.contains(StructValues.columnFor(field.name(), columns::contains))) {
                throw OptionException.unknown("column in dtypes", field.name(), columns);
            }
        }
    }
}
