package io.sluice.webdataset.internal;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.List;

/** The columns of a shard, where its members' names do not tell them. They are a PAX comment, which all readers of tar ignore. */
final class StoredColumns {
    private static final String PREFIX = "sluice.columns: ";

    private StoredColumns() {}

    static String commentOf(Schema schema) {
        return PREFIX
                + Type.struct(schema.fields().stream()
                        .map(field -> Field.of(field.name(), field.type()))
                        .toList());
    }

    static boolean areIn(String comment) {
        return comment.startsWith(PREFIX + "struct<");
    }

    static List<Field> parse(String comment) {
        try {
            return Type.parse(comment.substring(PREFIX.length())).fields();
        } catch (OptionException | IllegalArgumentException e) {
            throw new DataException("the comment that lists its columns is corrupt; fetch it again", e);
        }
    }
}
