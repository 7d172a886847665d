package io.sluice.support.parquet;

import com.google.common.collect.Maps;
import com.google.flatbuffers.FlatBufferBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.FixedSizeBinary;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;

/** Writes a schema as an Arrow message. */
final class ArrowMessageWriter {
    static final String EXTENSION_NAME = "ARROW:extension:name";
    static final String EXTENSION_PARAMETERS = "ARROW:extension:metadata";
    static final String UUID_EXTENSION = "arrow.uuid";

    private final ArrowBuilder builder = new ArrowBuilder();

    private ArrowMessageWriter() {}

    static byte[] write(Schema schema) {
        ArrowMessageWriter writer = new ArrowMessageWriter();
        return writer.builder.finish(writer.fields(schema.fields()), schema.metadata());
    }

    private int[] fields(List<Field> fields) {
        return fields.stream().mapToInt(this::field).toArray();
    }

    private int field(Field field) {
        Type type = field.type();
        Field tagged = type.kind() == Kind.UUID
                ? field.withMetadata(EXTENSION_NAME, UUID_EXTENSION).withMetadata(EXTENSION_PARAMETERS, "")
                : field;
        int[] children = fields(type.fields());
        int dictionary = ArrowSchemas.indexTypeOf(field)
                .map(index ->
                        builder.dictionary(typeTable(index), field.metadata().containsKey(Field.CATEGORIES)))
                .orElse(0);
        Map<String, String> metadata = Maps.filterKeys(
                tagged.metadata(), key -> !key.equals(Field.DICTIONARY) && !Annotations.isOnlyInElement(key));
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
