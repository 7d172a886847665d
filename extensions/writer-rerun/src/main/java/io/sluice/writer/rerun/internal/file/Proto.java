package io.sluice.writer.rerun.internal.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.ByteString;
import com.google.protobuf.InvalidProtocolBufferException;
import com.google.protobuf.UnknownFieldSet;
import com.google.protobuf.UnsafeByteOperations;
import io.sluice.DataException;
import java.util.List;

/** A protobuf message by the numbers of its fields. As in protobuf, the last of a repeated one wins, and one that is absent is zero or empty. */
record Proto(UnknownFieldSet fields) {
    static final Proto EMPTY = new Proto(UnknownFieldSet.getDefaultInstance());

    static Proto parse(byte[] bytes) {
        try {
            return new Proto(UnknownFieldSet.parseFrom(bytes));
        } catch (InvalidProtocolBufferException e) {
            throw new DataException("a message cannot be parsed; the file is corrupt", e);
        }
    }

    private static <T> T lastOf(List<T> values, T absent) {
        return values.isEmpty() ? absent : values.get(values.size() - 1);
    }

    long number(int field) {
        return lastOf(fields.getField(field).getVarintList(), 0L);
    }

    private ByteString delimited(int field) {
        return lastOf(fields.getField(field).getLengthDelimitedList(), ByteString.EMPTY);
    }

    byte[] bytes(int field) {
        return delimited(field).toByteArray();
    }

    String text(int field) {
        return delimited(field).toStringUtf8();
    }

    Proto message(int field) {
        return parse(bytes(field));
    }

    private Proto with(int field, UnknownFieldSet.Field.Builder value) {
        return new Proto(UnknownFieldSet.newBuilder(fields)
                .mergeField(field, value.build())
                .build());
    }

    Proto with(int field, long number) {
        return with(field, UnknownFieldSet.Field.newBuilder().addVarint(number));
    }

    Proto withFixed(int field, long number) {
        return with(field, UnknownFieldSet.Field.newBuilder().addFixed64(number));
    }

    /** The array is not copied. */
    Proto with(int field, byte[] bytes) {
        return with(
                field, UnknownFieldSet.Field.newBuilder().addLengthDelimited(UnsafeByteOperations.unsafeWrap(bytes)));
    }

    Proto with(int field, String text) {
        return with(field, text.getBytes(UTF_8));
    }

    Proto with(int field, Proto message) {
        return with(field, message.toBytes());
    }

    byte[] toBytes() {
        return fields.toByteArray();
    }
}
