package io.sluice.data;

/** What a {@link Type} is, apart from its parameters. */
public enum Kind {
    NULL,
    BOOLEAN,
    INT8,
    INT16,
    INT32,
    INT64,
    UINT8,
    UINT16,
    UINT32,
    UINT64,
    FLOAT16,
    FLOAT32,
    FLOAT64,
    DECIMAL,
    STRING,
    BINARY,
    FIXED_BINARY,
    UUID,
    DATE,
    TIME,
    TIMESTAMP,
    DURATION,
    LIST,
    FIXED_LIST,
    STRUCT,
    MAP;

    public boolean isSigned() {
        return this == INT8 || this == INT16 || this == INT32 || this == INT64;
    }

    public boolean isUnsigned() {
        return this == UINT8 || this == UINT16 || this == UINT32 || this == UINT64;
    }

    public boolean isInteger() {
        return isSigned() || isUnsigned();
    }

    public boolean isFloat() {
        return this == FLOAT16 || this == FLOAT32 || this == FLOAT64;
    }

    /** Whether this is an integer, a float or a decimal. */
    public boolean isNumber() {
        return isInteger() || isFloat() || this == DECIMAL;
    }

    /** Whether this is a date, time, timestamp or duration. */
    public boolean isTemporal() {
        return this == DATE || this == TIME || this == TIMESTAMP || this == DURATION;
    }

    /** Whether this is a list of either kind. */
    public boolean isList() {
        return this == LIST || this == FIXED_LIST;
    }

    /** Whether values hold other values. */
    public boolean isNested() {
        return isList() || this == STRUCT || this == MAP;
    }
}
