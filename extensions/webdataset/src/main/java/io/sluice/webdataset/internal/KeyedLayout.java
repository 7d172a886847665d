package io.sluice.webdataset.internal;

import com.google.common.base.Splitter;
import com.google.common.base.Strings;
import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Gives keys to rows that have none, and refuses the keys and columns that would not read back. It sees all rows in order. */
final class KeyedLayout implements DatasetLayout {
    private static final int KEY_DIGITS = 9;
    private static final Set<String> RESERVED = Set.of(Names.KEY, "__url__", "__local_path__", "__bad__");

    private final Schema schema;
    private final boolean hasKeys;
    private long rowsBefore;

    KeyedLayout(WriteRequest request) {
        List<Field> fields = new ArrayList<>(request.schema().fields());
        hasKeys = request.schema().indexOf(Names.KEY) >= 0;
        if (!hasKeys) {
            if (request.isInParts() || request.settings().get(FileOptions.APPEND)) {
                throw new OptionException("the rows cannot be numbered on a cluster or for an append, as the numbers"
                        + " would repeat; add a column " + Names.KEY + " of unique names");
            }
            fields.add(0, Field.of(Names.KEY, Type.STRING));
        }
        schema = Schema.of(fields);
        Set<String> lowerCase = new HashSet<>();
        for (Field field : fields) {
            String problem = lowerCase.add(field.name().toLowerCase(Locale.ROOT))
                    ? problemOf(field)
                    : "differs from another only in case, which other readers ignore; rename it";
            if (problem != null) {
                throw new OptionException("the column " + Messages.quote(field.name()) + " " + problem);
            }
        }
    }

    private static @Nullable String problemOf(Field field) {
        String name = field.name();
        Kind kind = field.type().kind();
        if (name.equals(Names.KEY)) {
            boolean fits = kind == Kind.STRING || kind == Kind.UUID || kind == Kind.NULL || kind.isInteger();
            return fits ? null : "is " + field.type() + ", but a key is text or an integer; cast it";
        }
        if (name.isEmpty() || name.contains("/") || !isSpellable(name) || RESERVED.contains(name)) {
            return "cannot be the suffix of a member's name; rename it or drop it";
        }
        if (kind.isNested() && holdsBytes(field.type())) {
            return "would be JSON, which cannot hold its bytes; make those a column of their own";
        }
        return Names.promisesJson(name) && (kind.isTemporal() || kind == Kind.UUID)
                ? "is named for JSON, which has no " + field.type() + "; end its name in txt"
                : null;
    }

    private static boolean holdsBytes(Type type) {
        return type.kind() == Kind.BINARY
                || type.kind() == Kind.FIXED_BINARY
                || type.fields().stream().anyMatch(field -> holdsBytes(field.type()));
    }

    /** A zero ends a name, a backslash parts folders on Windows, and the replacement character reads as a damaged name. */
    private static boolean isSpellable(String name) {
        return name.indexOf('\0') < 0 && name.indexOf('\\') < 0 && name.indexOf('\uFFFD') < 0;
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public Block arrange(Block block, Staging staging) {
        List<Column> columns = new ArrayList<>(block.columns());
        if (hasKeys) {
            checkKeys(block.column(Names.KEY), (problem, row) -> problem.at("row " + (rowsBefore + row + 1)));
        } else {
            columns.add(0, rowNumbers(block.rowCount()));
        }
        rowsBefore += block.rowCount();
        Block keyed = new Block(schema, block.rowCount(), columns);
        MemberCheck.check(keyed);
        return keyed;
    }

    @Override
    public Optional<Consumer<Block>> rowCheck() {
        return Optional.of(block -> {
            if (hasKeys) {
                checkKeys(block.column(Names.KEY), (problem, row) -> problem);
            }
            MemberCheck.check(block);
        });
    }

    private Column rowNumbers(int rows) {
        ColumnBuilder keys = ColumnBuilder.of(Type.STRING);
        for (int row = 0; row < rows; row++) {
            keys.add(Strings.padStart(Long.toString(rowsBefore + row), KEY_DIGITS, '0'));
        }
        return keys.build();
    }

    private static void checkKeys(Column keys, BiFunction<DataException, Integer, DataException> located) {
        for (int row = 0; row < keys.size(); row++) {
            String problem = keys.isNull(row) ? "is null" : problemOf(keys.text(row));
            if (problem != null) {
                throw located.apply(
                        new DataException("the key " + (keys.isNull(row) ? "" : Messages.quote(keys.text(row)) + " ")
                                + problem + "; change it, or drop " + Names.KEY + " to have the rows numbered"),
                        row);
            }
        }
    }

    private static @Nullable String problemOf(String key) {
        if (key.startsWith("/")
                || (key.contains("..") && Splitter.on('/').splitToList(key).contains(".."))) {
            return "would be unpacked outside its folder";
        }
        if (Names.baseOf(key).contains(".")) {
            return "has a dot, which would start the suffix";
        }
        return Names.isMetadata(key + ".x") || !isSpellable(key) ? "cannot name a member" : null;
    }
}
