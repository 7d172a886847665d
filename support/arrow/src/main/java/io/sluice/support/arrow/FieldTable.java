package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.data.Kind;
import io.sluice.data.Unit;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/** One field of an Arrow schema, as it is stored. Keeps Arrow's names apart from Sluice's. */
public record FieldTable(Field field, Allowance allowance) {
    private static final List<Unit> UNITS = List.of(Unit.SECONDS, Unit.MILLIS, Unit.MICROS, Unit.NANOS);

    /** Tables and texts may point at each other, so only a count of what is read bounds the work. */
    public static final class Allowance {
        private static final int TIMES_THE_MESSAGE = 16;

        private long bytesLeft;

        private Allowance(ByteBuffer message) {
            bytesLeft = (long) TIMES_THE_MESSAGE * message.remaining();
        }

        private void spend(long bytes) {
            bytesLeft -= bytes;
            if (bytes < 0 || bytesLeft < 0) {
                throw new DataException("an Arrow schema claims more than its bytes can hold");
            }
        }

        private IntStream indexes(int count) {
            spend((long) Long.BYTES * count);
            return IntStream.range(0, count);
        }

        /** The library's own decoding allocates whatever length a text claims. */
        private String text(@Nullable ByteBuffer bytes) {
            if (bytes == null) {
                return "";
            }
            spend(bytes.remaining());
            return UTF_8.decode(bytes).toString();
        }
    }

    static Schema schemaIn(ByteBuffer message) {
        return (Schema) Message.getRootAsMessage(message).header(new Schema());
    }

    public static Stream<FieldTable> fieldsOf(ByteBuffer message) {
        return fieldsOf(schemaIn(message));
    }

    static Stream<FieldTable> fieldsOf(Schema schema) {
        Allowance allowance = new Allowance(schema.getByteBuffer());
        return allowance
                .indexes(schema.fieldsLength())
                .mapToObj(index -> new FieldTable(schema.fields(index), allowance));
    }

    public String name() {
        return allowance.text(field.nameAsByteBuffer());
    }

    public Stream<FieldTable> children() {
        return allowance
                .indexes(field.childrenLength())
                .mapToObj(index -> new FieldTable(field.children(index), allowance));
    }

    public static Map<String, String> metadataOf(ByteBuffer message) {
        return metadataOf(schemaIn(message));
    }

    static Map<String, String> metadataOf(Schema schema) {
        return pairs(new Allowance(schema.getByteBuffer()), schema.customMetadataLength(), schema::customMetadata);
    }

    /** The keys of the message itself, not of a schema in it. */
    static Map<String, String> ownMetadataOf(Message message) {
        return pairs(new Allowance(message.getByteBuffer()), message.customMetadataLength(), message::customMetadata);
    }

    public Map<String, String> metadata() {
        return pairs(allowance, field.customMetadataLength(), field::customMetadata);
    }

    private static Map<String, String> pairs(Allowance allowance, int count, IntFunction<KeyValue> pairAt) {
        Map<String, String> pairs = new LinkedHashMap<>();
        allowance
                .indexes(count)
                .mapToObj(pairAt)
                .forEach(pair ->
                        pairs.put(allowance.text(pair.keyAsByteBuffer()), allowance.text(pair.valueAsByteBuffer())));
        return pairs;
    }

    /** If it is a dictionary, the name of its indexes' type. */
    public Optional<String> indexType() {
        return Optional.ofNullable(field.dictionary())
                .map(dictionary -> Optional.ofNullable(dictionary.indexType())
                        .map(index -> (index.isSigned() ? "int" : "uint") + index.bitWidth())
                        .orElse("int32"));
    }

    public boolean isOrdered() {
        return field.dictionary() != null && field.dictionary().isOrdered();
    }

    /** The kind of a time or a nested type, and otherwise that of null. */
    public Kind kind() {
        return switch (field.typeType()) {
            case Type.Timestamp -> Kind.TIMESTAMP;
            case Type.Time -> Kind.TIME;
            case Type.Duration -> Kind.DURATION;
            case Type.List, Type.LargeList, Type.ListView, Type.LargeListView -> Kind.LIST;
            case Type.FixedSizeList -> Kind.FIXED_LIST;
            case Type.Struct_ -> Kind.STRUCT;
            case Type.Map -> Kind.MAP;
            default -> Kind.NULL;
        };
    }

    public Unit unit() {
        return UNITS.get(
                switch (field.typeType()) {
                    case Type.Timestamp -> ((Timestamp) field.type(new Timestamp())).unit();
                    case Type.Time -> ((Time) field.type(new Time())).unit();
                    default -> ((Duration) field.type(new Duration())).unit();
                });
    }

    public Optional<String> zone() {
        return Optional.of(allowance.text(((Timestamp) field.type(new Timestamp())).timezoneAsByteBuffer()))
                .filter(zone -> !zone.isEmpty());
    }

    public int length() {
        return ((FixedSizeList) field.type(new FixedSizeList())).listSize();
    }
}
