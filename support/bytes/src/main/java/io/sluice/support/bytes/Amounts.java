package io.sluice.support.bytes;

import java.util.List;
import java.util.Locale;

/** Numbers as people like to read them. */
public final class Amounts {
    private static final List<String> UNITS = List.of("kB", "MB", "GB", "TB", "PB");

    private Amounts() {}

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    public static String bytes(long bytes) {
        if (bytes < 1000) {
            return bytes < 0 ? "unknown" : bytes + " B";
        }
        double scaled = bytes / 1000.0;
        int unit = 0;
        for (; scaled >= 999.95 && unit < UNITS.size() - 1; unit++) {
            scaled /= 1000;
        }
        return String.format(Locale.ROOT, "%.1f %s", scaled, UNITS.get(unit));
    }
}
