package io.sluice.support.arrow;

import com.google.common.collect.Maps;
import com.google.flatbuffers.FlatBufferBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;

/** Writes a schema as an Arrow message. */
public final class SchemaWriter {
    public static final String EXTENSION_NAME = "ARROW:extension:name";
    public static final String EXTENSION_PARAMETERS = "ARROW:extension:metadata";
    public static final String UUID_EXTENSION = "arrow.uuid";

    static final String OWN_ELEMENT_NAME = "element";

    private final MessageBuilder builder;
    private final String elementName;
    private final String leftOut;

    private SchemaWriter(MessageBuilder builder, String leftOut, String elementName) {
        this.elementName = elementName;
        this.builder = builder;
        this.leftOut = leftOut;
    }

    /**
     * The message, with the prefix and padding that it has in a stream. Dictionaries are numbered from 0, in the order
     * of their fields.
     *
     * @param leftOut what the keys of field metadata start with that the format keeps elsewhere
     */
    public static byte[] message(Schema schema, String leftOut) {
        return message(schema, leftOut, OWN_ELEMENT_NAME);
    }

    static byte[] message(Schema schema, String leftOut, String elementName) {
        MessageBuilder builder = new MessageBuilder();
        return builder.finish(MessageHeader.Schema, table(builder, schema, leftOut, elementName), 0);
    }

    static int table(MessageBuilder builder, Schema schema, String leftOut, String elementName) {
        return builder.schema(
                new SchemaWriter(builder, leftOut, elementName).fields(schema.fields()), schema.metadata());
    }

    /** The type of a categorical's indexes. Empty for any other field. */
    public static Optional<Type> indexTypeOf(Field field) {
        String name = field.metadata().get(Field.DICTIONARY);
        Kind kind = field.type().kind();
        return name != null && (kind == Kind.STRING || kind == Kind.BINARY) && name.matches("u?int(8|16|32|64)")
                ? Optional.of(Type.parse(name))
                : Optional.empty();
    }

    private int[] fields(List<Field> fields) {
        return fields.stream().mapToInt(this::field).toArray();
    }

    private int field(Field field) {
        Type type = field.type();
        Field tagged = type.kind() == Kind.UUID
                ? field.withMetadata(EXTENSION_NAME, UUID_EXTENSION).withMetadata(EXTENSION_PARAMETERS, "")
                : field;
        int[] children = fields(type.kind().isList() ? List.of(type.element().withName(elementName)) : type.fields());
        int dictionary = indexTypeOf(field)
                .map(index ->
                        builder.dictionary(typeTable(index), field.metadata().containsKey(Field.CATEGORIES)))
                .orElse(0);
        Map<String, String> metadata =
                Maps.filterKeys(tagged.metadata(), key -> !key.equals(Field.DICTIONARY) && !key.startsWith(leftOut));
        return builder.field(
                field.name(), field.nullable(), type.kind(), typeTable(type), dictionary, children, metadata);
    }

    private int typeTable(Type type) {
        FlatBufferBuilder buffer = builder.buffer;
        int bits = Byte.SIZE * type.byteWidth();
        return switch (type.kind()) {
            case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 ->
                Int.createInt(buffer, bits, type.kind().isSigned());
            case FLOAT16 -> FloatingPoint.createFloatingPoint(buffer, Precision.HALF);
            case FLOAT32 -> FloatingPoint.createFloatingPoint(buffer, Precision.SINGLE);
            case FLOAT64 -> FloatingPoint.createFloatingPoint(buffer, Precision.DOUBLE);
            case DECIMAL -> Decimal.createDecimal(buffer, type.precision(), type.scale(), bits);
            case FIXED_BINARY, UUID -> FixedSizeBinary.createFixedSizeBinary(buffer, type.byteWidth());
            case DATE -> Date.createDate(buffer, DateUnit.DAY);
            case TIME -> Time.createTime(buffer, unitOf(type), unitOf(type) <= TimeUnit.MILLISECOND ? 32 : 64);
            case TIMESTAMP ->
                Timestamp.createTimestamp(
                        buffer,
                        unitOf(type),
                        type.zone().map(buffer::createString).orElse(0));
            case DURATION -> Duration.createDuration(buffer, unitOf(type));
            case FIXED_LIST -> FixedSizeList.createFixedSizeList(buffer, type.length());
            case NULL, BOOLEAN, STRING, BINARY, LIST, STRUCT, MAP -> {
                buffer.startTable(0);
                yield buffer.endTable();
            }
        };
    }

    private static short unitOf(Type type) {
        return switch (type.unit()) {
            case SECONDS -> TimeUnit.SECOND;
            case MILLIS -> TimeUnit.MILLISECOND;
            case MICROS -> TimeUnit.MICROSECOND;
            case NANOS -> TimeUnit.NANOSECOND;
        };
    }
}
