package io.sluice.reader.mcap.internal.codec;

import com.google.protobuf.ByteString;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.InvalidProtocolBufferException;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Decodes protobuf messages by the descriptors in their schema. */
final class Protobuf {
    private final Map<String, FileDescriptorProto> sources = new LinkedHashMap<>();
    private final Map<String, FileDescriptor> built = new HashMap<>();
    private final Set<Descriptor> enclosing = new HashSet<>();
    private final Limits limits;
    private int fieldCount;

    private Protobuf(Limits limits) {
        this.limits = limits;
    }

    static Codec codecOf(Channel.Definition definition, Limits limits) {
        Protobuf schema = new Protobuf(limits);
        Descriptor root;
        try {
            FileDescriptorSet.parseFrom(definition.bytes())
                    .getFileList()
                    .forEach(file -> schema.sources.put(file.getName(), file));
            root = schema.find(definition.name());
        } catch (InvalidProtocolBufferException | DescriptorValidationException e) {
            throw new DataException("its schema is not a valid FileDescriptorSet", e);
        }
        Type type = schema.typeOf(root);
        return new ValueCodec(type, (data, warnings) -> {
            try {
                return valueOf(DynamicMessage.newBuilder(root).mergeFrom(data).buildPartial(), type, warnings);
            } catch (InvalidProtocolBufferException e) {
                throw Wire.misfit("it is not valid protobuf");
            }
        });
    }

    private Descriptor find(String name) throws DescriptorValidationException {
        ArrayDeque<Descriptor> candidates = new ArrayDeque<>();
        for (String file : sources.keySet()) {
            candidates.addAll(build(file, 0).getMessageTypes());
        }
        for (Descriptor next = candidates.poll(); next != null; next = candidates.poll()) {
            if (next.getFullName().equals(name)) {
                return next;
            }
            candidates.addAll(next.getNestedTypes());
        }
        throw new DataException("its schema does not define " + Messages.quote(name));
    }

    private FileDescriptor build(String name, int depth) throws DescriptorValidationException {
        limits.checkDepth(depth);
        FileDescriptorProto source = sources.get(name);
        if (source == null) {
            throw new DataException("its schema lacks the import " + Messages.quote(name));
        }
        FileDescriptor file = built.get(name);
        if (file == null) {
            FileDescriptor[] imports = new FileDescriptor[source.getDependencyCount()];
            for (int i = 0; i < imports.length; i++) {
                imports[i] = build(source.getDependency(i), depth + 1);
            }
            try {
                file = FileDescriptor.buildFrom(source, imports);
            } catch (RuntimeException e) {
                // The library trusts parts of a descriptor that protoc always fills in.
                throw new DataException("its schema is not a valid FileDescriptorSet", e);
            }
            built.put(name, file);
        }
        return file;
    }

    /** A message inside one of its own type stays encoded, since a column's depth is fixed. */
    private Type typeOf(Descriptor message) {
        if (!enclosing.add(message)) {
            return Type.BINARY;
        }
        limits.checkDepth(enclosing.size());
        List<Field> fields = new ArrayList<>();
        for (FieldDescriptor field : message.getFields()) {
            limits.checkColumns(++fieldCount);
            fields.add(Field.of(field.getName(), field.isRepeated() ? Type.list(typeOf(field)) : typeOf(field)));
        }
        enclosing.remove(message);
        return fields.isEmpty() ? Codec.EMPTY : Type.struct(fields);
    }

    private Type typeOf(FieldDescriptor field) {
        return switch (field.getType()) {
            case DOUBLE -> Type.FLOAT64;
            case FLOAT -> Type.FLOAT32;
            case INT64, SINT64, SFIXED64 -> Type.INT64;
            case UINT64, FIXED64 -> Type.UINT64;
            case INT32, SINT32, SFIXED32, ENUM -> Type.INT32;
            case UINT32, FIXED32 -> Type.UINT32;
            case BOOL -> Type.BOOLEAN;
            case STRING -> Type.STRING;
            case BYTES -> Type.BINARY;
            case MESSAGE, GROUP -> typeOf(field.getMessageType());
        };
    }

    private static Object valueOf(Object stored, Type type, Consumer<String> warnings) {
        if (stored instanceof List<?> items) {
            return items.stream()
                    .map(item -> valueOf(item, type.element().type(), warnings))
                    .toList();
        }
        if (stored instanceof DynamicMessage message) {
            return type.kind() == Kind.BINARY ? message.toByteArray() : fieldsOf(message, type, warnings);
        }
        return switch (type.kind()) {
            case BINARY -> ((ByteString) stored).toByteArray();
            case UINT32 -> Integer.toUnsignedLong((Integer) stored);
            case UINT64 -> new BigInteger(Long.toUnsignedString((Long) stored));
            default -> stored instanceof EnumValueDescriptor constant ? constant.getNumber() : stored;
        };
    }

    private static Map<String, Object> fieldsOf(DynamicMessage message, Type type, Consumer<String> warnings) {
        Descriptor descriptor = message.getDescriptorForType();
        if (!message.getUnknownFields().asMap().isEmpty()) {
            warnings.accept("messages of " + Messages.quote(descriptor.getFullName())
                    + " have fields that its schema lacks, which are left out");
        }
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
                                type.fields().get(field.getIndex()).type(),
                                warnings));
            }
        }
        return values;
    }
}
