package io.sluice.support.parquet;

import static java.util.Objects.requireNonNullElse;

import io.sluice.data.Kind;
import io.sluice.data.Unit;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FixedSizeList;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/** One field of an Arrow schema message, as far as it can add to Parquet's types. Keeps Arrow's names apart from Sluice's. */
record ArrowTable(Field field) {
    private static final List<Unit> UNITS = List.of(Unit.SECONDS, Unit.MILLIS, Unit.MICROS, Unit.NANOS);

    static Stream<ArrowTable> fieldsOf(ByteBuffer message) {
        Schema schema = (Schema) Message.getRootAsMessage(message).header(new Schema());
        return IntStream.range(0, schema.fieldsLength()).mapToObj(index -> new ArrowTable(schema.fields(index)));
    }

    String name() {
        return requireNonNullElse(field.name(), "");
    }

    Stream<ArrowTable> children() {
        return IntStream.range(0, field.childrenLength()).mapToObj(index -> new ArrowTable(field.children(index)));
    }

    Map<String, String> metadata() {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (int i = 0; i < field.customMetadataLength(); i++) {
            pairs.put(
                    field.customMetadata(i).key(),
                    requireNonNullElse(field.customMetadata(i).value(), ""));
        }
        return pairs;
    }

    Kind kind() {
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

    Unit unit() {
        return UNITS.get(
                switch (field.typeType()) {
                    case Type.Timestamp -> ((Timestamp) field.type(new Timestamp())).unit();
                    case Type.Time -> ((Time) field.type(new Time())).unit();
                    default -> ((Duration) field.type(new Duration())).unit();
                });
    }

    Optional<String> zone() {
        return Optional.ofNullable(((Timestamp) field.type(new Timestamp())).timezone())
                .filter(zone -> !zone.isEmpty());
    }

    int length() {
        return ((FixedSizeList) field.type(new FixedSizeList())).listSize();
    }
}
