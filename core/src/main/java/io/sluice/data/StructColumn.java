package io.sluice.data;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.internal.data.Gather;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs, as one column for each field. */
public final class StructColumn extends Column {
    private final List<Column> children;

    public StructColumn(Type type, int size, @Nullable Bits validity, List<? extends Column> children) {
        super(type, size, validity);
        checkArgument(type.kind() == Kind.STRUCT, "%s is not a struct", type);
        this.children = List.copyOf(children);
        Block.checkColumns(type.fields(), size, this.children);
    }

    /** The fields' columns as stored: they may hold anything where the struct is null. */
    public List<Column> children() {
        return children;
    }

    /** One field's column, null wherever the struct is. */
    public Column flatten(int field) {
        Column child = children.get(field);
        return validity() == null ? child : child.withValidity(Gather.bothValid(validity(), child.validity()));
    }

    @Override
    public StructColumn slice(int from, int to) {
        return new StructColumn(type(), to - from, sliceValidity(from, to), Block.sliceAll(children, from, to));
    }

    @Override
    public StructColumn withValidity(@Nullable Bits newValidity) {
        return new StructColumn(type(), size(), newValidity, children);
    }

    @Override
    public long byteSize() {
        return Block.byteSizeOf(children);
    }
}
