package io.sluice.writer.csv.internal;

/** Knows the text that a spreadsheet may run. See <a href="https://owasp.org/www-community/attacks/CSV_Injection">CSV injection</a>. */
final class Formulas {
    private Formulas() {}

    static boolean isFormula(byte[] data, int from, int to) {
        int at = from;
        while (at < to && (data[at] == ' ' || data[at] == '\n')) {
            at++;
        }
        if (at == to) {
            return false;
        }
        return switch (data[at]) {
            case '=', '@', '\t', '\r' -> true;
            case '+', '-' -> !isUnsignedNumber(data, at + 1, to);
            default -> false;
        };
    }

    /** Digits with at most one point or comma, then any exponent, then any spaces. */
    private static boolean isUnsignedNumber(byte[] data, int from, int to) {
        int at = afterDigits(data, from, to);
        int digits = at - from;
        if (at < to && (data[at] == '.' || data[at] == ',')) {
            at = afterDigits(data, at + 1, to);
            digits = at - from - 1;
        }
        if (at + 1 < to && (data[at] == 'e' || data[at] == 'E')) {
            int exponent = data[at + 1] == '+' || data[at + 1] == '-' ? at + 2 : at + 1;
            int end = afterDigits(data, exponent, to);
            at = end > exponent ? end : at;
        }
        while (at < to && data[at] == ' ') {
            at++;
        }
        return digits > 0 && at == to;
    }

    private static int afterDigits(byte[] data, int from, int to) {
        int at = from;
        while (at < to && data[at] >= '0' && data[at] <= '9') {
            at++;
        }
        return at;
    }
}
