package io.sluice.reader.mcap.internal.codec;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.spi.Messages;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Decodes protobuf messages.
 *
 * <p>See <a href="https://protobuf.dev/programming-guides/encoding/">Protocol Buffers, Encoding</a>.
 *
 * @param root has bytes for strings, since the library refuses or replaces what is not UTF-8
 */
public record ProtobufCodec(Type type, Descriptor root, boolean skipsUnknownFields) implements Codec {
    @Override
    public Column decode(List<Message> messages, List<List<String>> wanted, Consumer<String> warnings) {
        Type raw = RawText.asBinary(type);
        Column column = new ValueCodec(raw, (data, unused) -> {
                    DynamicMessage message = parse(data);
                    if (!skipsUnknownFields) {
                        wanted.forEach(path -> checkKnown(message, path));
                    }
                    return valueOf(message, raw);
                })
                .decode(messages, wanted, warnings);
        return column.cast(RawText.narrowest(column, type));
    }

    /** If a message has fields that the schema lacks, the codec that leaves them out. */
    public Optional<Codec> skippingUnknownFieldsOf(Message message) {
        DynamicMessage parsed = parse(message.data());
        try {
            checkKnown(parsed, List.of());
            return Optional.empty();
        } catch (DataException unknown) {
            return Optional.of(new ProtobufCodec(type, root, /* skipsUnknownFields= */ true));
        }
    }

    private DynamicMessage parse(byte[] data) {
        try {
            return DynamicMessage.newBuilder(root).mergeFrom(data).buildPartial();
        } catch (InvalidProtocolBufferException e) {
            throw Wire.misfit("it is not valid protobuf");
        }
    }

    /** Only a message that is wanted whole loses something by a field that cannot be decoded. */
    private static void checkKnown(Object value, List<String> path) {
        if (value instanceof List<?> items) {
            items.forEach(item -> checkKnown(item, path));
        } else if (value instanceof DynamicMessage message) {
            Descriptor descriptor = message.getDescriptorForType();
            if (path.isEmpty() && !message.getUnknownFields().asMap().isEmpty()) {
                throw new DataException("a message of " + Messages.quote(descriptor.getFullName())
                        + " has the fields "
                        + message.getUnknownFields().asMap().keySet()
                        + ", which its schema lacks; set skipUnknownFields to leave them out");
            }
            for (FieldDescriptor field : descriptor.getFields()) {
                if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                        && (path.isEmpty() || path.get(0).equals(field.getName()))
                        && (field.isRepeated() || message.hasField(field))) {
                    checkKnown(message.getField(field), path.isEmpty() ? path : path.subList(1, path.size()));
                }
            }
        }
    }

    private static Object valueOf(Object stored, Type type) {
        if (stored instanceof List<?> items) {
            return items.stream()
                    .map(item -> valueOf(item, type.element().type()))
                    .toList();
        }
        if (stored instanceof DynamicMessage message) {
            return type.kind() == Kind.BINARY ? message.toByteArray() : fieldsOf(message, type);
        }
        return switch (type.kind()) {
            case BINARY -> ((ByteString) stored).toByteArray();
            case UINT32 -> Integer.toUnsignedLong((Integer) stored);
            case UINT64 -> new BigInteger(Long.toUnsignedString((Long) stored));
            default -> stored instanceof EnumValueDescriptor constant ? constant.getNumber() : stored;
        };
    }

    private static Map<String, Object> fieldsOf(DynamicMessage message, Type type) {
        Descriptor descriptor = message.getDescriptorForType();
        if (descriptor.getFields().isEmpty()) {
            return Map.of(Codec.EMPTY.fields().get(0).name(), true);
        }
        Map<String, Object> values = new HashMap<>();
        for (FieldDescriptor field : descriptor.getFields()) {
            if (!field.hasPresence() || message.hasField(field) || field.hasDefaultValue()) {
                values.put(
                        field.getName(),
                        valueOf(
                                message.getField(field),
                                type.fields().get(field.getIndex()).type()));
            }
        }
        return values;
    }
}
