package io.sluice.support.parquet;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.support.arrow.SchemaWriter;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The footer key in which Arrow's writers keep their schema: an IPC message, in base64. */
public final class ArrowSchemas {
    public static final String KEY = "ARROW:schema";

    private static final int CONTINUATION = -1;

    private ArrowSchemas() {}

    /** A schema's metadata and the schema itself. The keys are inside it too, since pyarrow's read_schema sees only those. */
    public static Map<String, String> footerKeysOf(Schema schema) {
        Map<String, String> keys = new TreeMap<>(schema.metadata());
        keys.put(KEY, encode(schema));
        return keys;
    }

    public static String encode(Schema schema) {
        return Base64.getEncoder().encodeToString(SchemaWriter.message(schema, Field.LOGICAL_TYPE));
    }

    /** A schema whose fields have the null type wherever a type adds nothing to Parquet's own. */
    record Hints(List<Field> fields, Map<String, String> metadata) {}

    static Hints decode(String base64, Limits limits) {
        try {
            ByteBuffer framed = ByteBuffer.wrap(
                            (base64.indexOf('\n') < 0 ? Base64.getDecoder() : Base64.getMimeDecoder()).decode(base64))
                    .order(ByteOrder.LITTLE_ENDIAN);
            framed.position(framed.getInt(0) == CONTINUATION ? 8 : 4);
            return new ArrowMessageReader(limits).read(framed.slice());
        } catch (RuntimeException unreadable) {
            return new Hints(List.of(), Map.of()); // It only refines types, and the stored ones are right without it.
        }
    }
}
