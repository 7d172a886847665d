package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.Type;

/** How stored elements become a column. */
public interface Datatype {
    /** The stored bytes of one element. */
    int size();

    /** The type that metadata promises. Text that is not UTF-8 decodes as binary instead. */
    Type type();

    /** Its name for people. */
    default String describe() {
        return type().toString();
    }

    Column decode(Elements elements);

    default boolean holdsText() {
        return false;
    }

    /** Whether elements point to values elsewhere in the file. */
    default boolean isVariable() {
        return false;
    }

    /** The bytes that these elements point to. */
    default long variableBytes(Elements elements) {
        return 0;
    }
}
