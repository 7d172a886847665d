package io.sluice.data;

/** What the stored number of a time, timestamp or duration counts. */
public enum Unit {
    SECONDS("s", 1L),
    MILLIS("ms", 1_000L),
    MICROS("us", 1_000_000L),
    NANOS("ns", 1_000_000_000L);

    private final String symbol;
    private final long perSecond;

    Unit(String symbol, long perSecond) {
        this.symbol = symbol;
        this.perSecond = perSecond;
    }

    /** One of {@code s}, {@code ms}, {@code us} and {@code ns}. */
    public String symbol() {
        return symbol;
    }

    public long perSecond() {
        return perSecond;
    }
}
