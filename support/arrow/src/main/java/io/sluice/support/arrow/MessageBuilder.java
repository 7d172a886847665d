package io.sluice.support.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import io.sluice.data.Kind;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Map;
import org.apache.arrow.flatbuf.DictionaryEncoding;
import org.apache.arrow.flatbuf.DictionaryKind;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** Builds the tables of an Arrow message that share their names with Sluice's own classes. */
final class MessageBuilder {
    final FlatBufferBuilder buffer = new FlatBufferBuilder();

    private long dictionaries;

    int dictionary(int indexType, boolean isOrdered) {
        return DictionaryEncoding.createDictionaryEncoding(
                buffer, dictionaries++, indexType, isOrdered, DictionaryKind.DenseArray);
    }

    /** Adds a field, given the tables of its type and of its dictionary, which is 0 for none. */
    int field(
            String name,
            boolean nullable,
            Kind kind,
            int type,
            int dictionary,
            int[] children,
            Map<String, String> metadata) {
        int nameAt = buffer.createString(name);
        int childrenAt = Field.createChildrenVector(buffer, children);
        return Field.createField(buffer, nameAt, nullable, tagOf(kind), type, dictionary, childrenAt, pairs(metadata));
    }

    private static byte tagOf(Kind kind) {
        return switch (kind) {
            case NULL -> Type.Null;
            case BOOLEAN -> Type.Bool;
            case INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64 -> Type.Int;
            case FLOAT16, FLOAT32, FLOAT64 -> Type.FloatingPoint;
            case DECIMAL -> Type.Decimal;
            case STRING -> Type.Utf8;
            case BINARY -> Type.Binary;
            case FIXED_BINARY, UUID -> Type.FixedSizeBinary;
            case DATE -> Type.Date;
            case TIME -> Type.Time;
            case TIMESTAMP -> Type.Timestamp;
            case DURATION -> Type.Duration;
            case LIST -> Type.List;
            case FIXED_LIST -> Type.FixedSizeList;
            case STRUCT -> Type.Struct_;
            case MAP -> Type.Map;
        };
    }

    private int pairs(Map<String, String> metadata) {
        int[] tables = metadata.entrySet().stream()
                .mapToInt(pair -> KeyValue.createKeyValue(
                        buffer, buffer.createString(pair.getKey()), buffer.createString(pair.getValue())))
                .toArray();
        return tables.length == 0 ? 0 : Field.createCustomMetadataVector(buffer, tables);
    }

    int schema(int[] fields, Map<String, String> metadata) {
        return Schema.createSchema(
                buffer, Endianness.Little, Schema.createFieldsVector(buffer, fields), pairs(metadata), 0);
    }

    /** Ends a message around the table of its header, and gives it the prefix and padding that it has in a stream. */
    byte[] finish(byte headerType, int header, long bodyBytes) {
        buffer.finish(Message.createMessage(buffer, MetadataVersion.V5, headerType, header, bodyBytes, 0));
        ByteBuffer message = buffer.dataBuffer();
        int padded = (message.remaining() + 7) & -8;
        return ByteBuffer.allocate(8 + padded)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(IpcMessage.CONTINUATION)
                .putInt(padded)
                .put(message)
                .array();
    }
}
