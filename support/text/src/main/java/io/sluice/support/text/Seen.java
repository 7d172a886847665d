package io.sluice.support.text;

/** The bits of {@link Evidence}: each says that at least one value was of some sort. */
final class Seen {
    // How a value reads with a decimal point. The same bits, shifted, say how it reads with a decimal comma.
    static final long INTEGER = 1L;
    static final long PAST_INT64 = 1L << 1;
    static final long INEXACT_AS_DOUBLE = 1L << 2;
    static final long FRACTION = 1L << 3;
    static final long LONG_FRACTION = 1L << 4;

    /** Such as {@code 12E3}, which may be a code. */
    static final long BARE_EXPONENT = 1L << 5;

    static final long GROUPED = 1L << 6;

    /** It is a number only with the other decimal separator. */
    static final long OTHER_STYLE = 1L << 7;

    static final int COMMA_SHIFT = 8;
    static final long STYLE_BITS = 0xFF;
    static final long NUMBER = 0xFFFF;
    static final long PLAIN_INTEGER = INTEGER | INTEGER << COMMA_SHIFT;
    static final long PLAIN_FRACTION = FRACTION | OTHER_STYLE << COMMA_SHIFT;

    /** Only a float has it. */
    static final long NEGATIVE_ZERO = FRACTION | FRACTION << COMMA_SHIFT;

    static final long NOT_FINITE = 1L << 16;

    /** Digits grouped by ordinary spaces, as phone numbers are too. */
    static final long SPACED = 1L << 17;

    static final long BOOLEAN = 1L << 18;
    static final long DATE = 1L << 19;
    static final long TIMESTAMP = 1L << 20;
    static final long ZONED = 1L << 21;
    static final long NEEDS_NANOS = 1L << 22;
    static final long OUTSIDE_NANOS = 1L << 23;

    /** A date with its day and month as the first two numbers, in some order. */
    static final long UNORDERED_DATE = 1L << 24;

    static final long NOT_DAY_FIRST = 1L << 25;
    static final long NOT_MONTH_FIRST = 1L << 26;
    static final long SHORT_YEAR = 1L << 27;
    static final long TEMPORAL = DATE | TIMESTAMP | ZONED;

    /** Nothing but spaces. */
    static final long BLANK = 1L << 28;

    static final long EMPTY_QUOTES = 1L << 29;
    static final long UNQUOTED = 1L << 30;

    /** Such as {@code NA}. */
    static final long NULL_WORD = 1L << 31;

    /** Anything else. Once it is seen, no other bit matters. */
    static final long TEXT = 1L << 32;

    /** A number with a unit, a currency or an accountant's minus, or what else a spreadsheet puts among numbers. */
    static final long DECORATED = 1L << 33;

    /** One value that has both points between thousands and a decimal comma. */
    static final long POINTS_AND_COMMA = 1L << 34;

    /** Such as {@code 1.234}, whose point may be a decimal one or part thousands. */
    static final long POINT_OR_GROUP = 1L << 35;

    /** Such as {@code 1,234}. */
    static final long COMMA_OR_GROUP = 1L << 36;

    private Seen() {}

    static boolean any(long seen, long bits) {
        return (seen & bits) != 0;
    }
}
