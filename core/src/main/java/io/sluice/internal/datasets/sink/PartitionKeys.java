package io.sluice.internal.datasets.sink;

import static io.sluice.support.bytes.PartitionNames.NULL_VALUE;

import com.google.common.base.Utf8;
import com.google.common.net.PercentEscaper;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.PartitionNames;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Splits blocks by the values of some columns, and names the folder of each. */
final class PartitionKeys {

    /** Spark passes over a folder whose name ends so, as one that Hadoop is still copying. */
    private static final String COPYING = "._COPYING_";

    private static final int LONGEST_NAME = 255;
    private static final Pattern ASCII = Pattern.compile("\\p{ASCII}+");

    /** With its key before it and every slash escaped, no value can name another folder. */
    private static final PercentEscaper ESCAPER = new PercentEscaper("-_.", /* plusForSpace= */ false);

    private final List<String> keys;
    private final DatasetLayout layout;
    private final Schema keySchema;
    private final Schema stored;

    PartitionKeys(FileFactory factory) {
        keys = factory.plan().partitionColumns();
        layout = factory.layout();
        Schema schema = factory.schema();
        for (String key : keys) {
            Type type = schema.field(key).type();
            if (!type.kind().isInteger()
                    && !List.of(Kind.STRING, Kind.BOOLEAN, Kind.DATE, Kind.NULL).contains(type.kind())) {
                throw new OptionException("cannot partition by " + Messages.quote(key) + ", which is " + type
                        + "; choose a string, integer, boolean or date column");
            }
            if (key.isEmpty()) {
                throw new OptionException("cannot partition by a column without a name; rename it");
            }
        }
        keySchema = Schema.of(keys.stream().map(schema::field).toList());
        // A folder's name cannot tell the text 10001 from the number, so a file holds the keys' types or the keys.
        stored = factory.format().storesSchema() ? withoutKeys(schema, keySchema) : schema;
    }

    private static Schema withoutKeys(Schema schema, Schema keySchema) {
        Map<String, String> metadata = new TreeMap<>(schema.metadata());
        for (Field key : keySchema.fields()) {
            metadata.put(PartitionNames.typeKey(key.name()), key.type().toString());
            key.metadata()
                    .forEach((name, value) -> metadata.put(PartitionNames.metadataPrefix(key.name()) + name, value));
        }
        Schema stored = schema.withFields(schema.fields().stream()
                        .filter(field -> keySchema.indexOf(field.name()) < 0)
                        .toList())
                .withMetadata(metadata);
        if (stored.size() == 0) {
            throw new OptionException("partitioning by every column leaves none for the files; partition by fewer");
        }
        return stored;
    }

    /** The columns that stay in the files. */
    Schema stored() {
        return stored;
    }

    /** The rows for each folder, such as {@code /a=1/b=x}, in first-seen order. */
    Map<String, Block> split(Block block) {
        if (keys.isEmpty()) {
            return Map.of("", block);
        }
        List<Column> columns = keys.stream().map(block::column).toList();
        Block values = new Block(
                stored,
                block.rowCount(),
                stored.names().stream().map(block::column).toList());
        Map<String, Block> parts = new LinkedHashMap<>();
        for (int[] rows : new Block(keySchema, block.rowCount(), columns).groups()) {
            parts.put(folderOf(columns, rows[0]), values.take(rows));
        }
        return parts;
    }

    /** What refuses the values that cannot name a folder. Only text has such. */
    Optional<Consumer<Block>> rowCheck() {
        List<String> texts = keys.stream()
                .filter(key -> keySchema.field(key).type().kind() == Kind.STRING)
                .toList();
        return texts.isEmpty()
                ? Optional.empty()
                : Optional.of(block -> texts.forEach(key -> check(key, block.column(key))));
    }

    private void check(String key, Column column) {
        for (int row = 0; row < column.size(); row++) {
            String unused = nameOf(key, column, row);
        }
    }

    private String folderOf(List<Column> columns, int row) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < columns.size(); i++) {
            path.append('/').append(nameOf(keys.get(i), columns.get(i), row));
        }
        return path.toString();
    }

    private String nameOf(String key, Column column, int row) {
        String value = column.isNull(row) ? NULL_VALUE : column.text(row);
        boolean looksTyped = layout.hidesType(keySchema.field(key), escape(value, false));
        // Readers pass over a folder whose name starts with a dot or an underscore, and DuckDB takes NULL for null.
        String name = escape(key, key.startsWith(".") || key.startsWith("_")) + "="
                + escape(value, looksTyped || value.equalsIgnoreCase("null"));
        if (name.endsWith(COPYING)) {
            name = name.substring(0, name.length() - COPYING.length()) + escape(COPYING, true);
        }
        boolean posesAsNull = !column.isNull(row) && value.equals(NULL_VALUE);
        if (posesAsNull || Utf8.encodedLength(name) > LONGEST_NAME) {
            throw new DataException("the value " + Messages.quote(value)
                            + (posesAsNull ? " would read back as null" : " is too long for a folder's name")
                            + "; partition by another column")
                    .at("column " + Messages.quote(key));
        }
        return name;
    }

    /** Letters beyond ASCII stay as they are, since Spark and Hive take each escape for one character. */
    private static String escape(String text, boolean hidesFirst) {
        return hidesFirst
                ? String.format(Locale.ROOT, "%%%02X%s", (int) text.charAt(0), escape(text.substring(1), false))
                : ASCII.matcher(text).replaceAll(ascii -> ESCAPER.escape(ascii.group()));
    }
}
