package io.sluice.reader.mcap.internal.codec;

import com.google.protobuf.DescriptorProtos.DescriptorProto;
import com.google.protobuf.DescriptorProtos.FieldDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import com.google.protobuf.DescriptorProtos.FileDescriptorSet;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.DescriptorValidationException;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.TextFormat;
import com.google.protobuf.UninitializedMessageException;
import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Reads the descriptors of a protobuf schema.
 *
 * <p>See <a href="https://mcap.dev/spec/registry#protobuf-1">MCAP, protobuf</a>.
 */
final class Protobuf {
    private final Map<String, FileDescriptorProto> sources = new LinkedHashMap<>();
    private final Map<String, FileDescriptor> built = new HashMap<>();
    private final Set<Descriptor> enclosing = new HashSet<>();
    private final Limits limits;
    private int fieldCount;

    private Protobuf(Limits limits) {
        this.limits = limits;
    }

    static Codec codecOf(Channel.Definition definition, Limits limits, boolean skipsUnknownFields) {
        Protobuf declared = new Protobuf(limits);
        Protobuf raw = new Protobuf(limits);
        try {
            for (FileDescriptorProto file :
                    FileDescriptorSet.parseFrom(definition.bytes()).getFileList()) {
                FileDescriptorProto.Builder copy = file.toBuilder();
                copy.getMessageTypeBuilderList().forEach(Protobuf::makeStringsBytes);
                declared.sources.put(file.getName(), file);
                raw.sources.put(file.getName(), copy.build());
            }
            return new ProtobufCodec(
                    declared.typeOf(declared.find(definition.name())), raw.find(definition.name()), skipsUnknownFields);
        } catch (InvalidProtocolBufferException | DescriptorValidationException | UninitializedMessageException e) {
            throw new DataException("its schema is not a valid FileDescriptorSet", e);
        }
    }

    private static void makeStringsBytes(DescriptorProto.Builder message) {
        message.getNestedTypeBuilderList().forEach(Protobuf::makeStringsBytes);
        for (FieldDescriptorProto.Builder field : message.getFieldBuilderList()) {
            if (field.getType() == FieldDescriptorProto.Type.TYPE_STRING) {
                field.setType(FieldDescriptorProto.Type.TYPE_BYTES);
                if (field.hasDefaultValue()) {
                    field.setDefaultValue(TextFormat.escapeBytes(field.getDefaultValueBytes()));
                }
            }
        }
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
}
