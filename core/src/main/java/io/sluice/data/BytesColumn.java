package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/** Strings, as valid UTF-8, or binary values. Row {@code i} is {@code data()[start(i) .. end(i))}. */
public abstract sealed class BytesColumn extends Column permits FlatBytesColumn, DictionaryColumn {
    BytesColumn(Type type, int size, @Nullable Bits validity) {
        super(type, size, validity);
        checkArgument(type.kind() == Kind.STRING || type.kind() == Kind.BINARY, "%s is not string or binary", type);
    }

    /** The backing array, which other columns may share. It must not be changed. */
    public abstract byte[] data();

    public abstract int start(int row);

    public abstract int end(int row);

    /** A row that is not null, decoded from UTF-8. */
    public final String getString(int row) {
        int start = start(row);
        return new String(data(), start, end(row) - start, UTF_8);
    }
}
