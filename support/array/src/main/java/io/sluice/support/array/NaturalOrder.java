package io.sluice.support.array;

import java.math.BigInteger;

/** Orders names by their characters, but runs of digits by their value. */
public final class NaturalOrder {
    private NaturalOrder() {}

    public static int compare(String first, String second) {
        int a = 0;
        int b = 0;
        while (a < first.length() && b < second.length()) {
            int endA = digitsEnd(first, a);
            int endB = digitsEnd(second, b);
            boolean areNumbers = endA > a && endB > b;
            int order = areNumbers
                    ? new BigInteger(first.substring(a, endA)).compareTo(new BigInteger(second.substring(b, endB)))
                    : Character.compare(first.charAt(a), second.charAt(b));
            if (order != 0) {
                return order;
            }
            a = areNumbers ? endA : a + 1;
            b = areNumbers ? endB : b + 1;
        }
        int order = Integer.compare(first.length() - a, second.length() - b);
        return order != 0 ? order : first.compareTo(second);
    }

    private static int digitsEnd(String text, int from) {
        int end = from;
        while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
            end++;
        }
        return end;
    }
}
