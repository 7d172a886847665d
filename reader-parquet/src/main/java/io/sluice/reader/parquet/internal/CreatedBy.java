package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.data.Kind;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The program that wrote a file, and the statistics that it is known to have got wrong. */
record CreatedBy(String program, int major, int minor) {
    private static final Pattern VERSIONED = Pattern.compile("(\\S+) version v?(\\d{1,4})\\.(\\d{1,4})");

    static CreatedBy of(Footer footer) {
        return parse(requireNonNullElse(footer.outline().getCreated_by(), ""));
    }

    private static CreatedBy parse(String text) {
        String lower = text.toLowerCase(Locale.ROOT);
        Matcher parts = VERSIONED.matcher(lower);
        return parts.lookingAt()
                ? new CreatedBy(parts.group(1), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3)))
                : new CreatedBy(lower.replaceFirst("(?s) .*", ""), 0, 0);
    }

    boolean isBefore(int otherMajor, int otherMinor) {
        return major < otherMajor || (major == otherMajor && minor < otherMinor);
    }

    /** Whether a leaf's null counts and bounds may be used at all. */
    boolean hasSoundStatistics(Node leaf) {
        return switch (program) {
            // One lost maxima; the other orders a categorical by its categories. Neither tells which versions did.
            case "arrow2", "fastparquet-python" -> false;
            // Arrow's dictionary arrays got wrong bounds, and no nulls counted (ARROW-11634, ARROW-12513).
            case "parquet-cpp" -> !isBytes(leaf);
            case "parquet-cpp-arrow" -> !isBytes(leaf) || !isBefore(6, 0);
            // PARQUET-251 and PARQUET-686. Some versions of that time left no name (PARQUET-297).
            case "parquet-mr", "" -> !isBytes(leaf) || !isBefore(1, 10);
            default -> true;
        };
    }

    /**
     * Whether a leaf's bounds hold its values. Writer after writer has let a NaN displace a page's bounds, and compared
     * decimals and unsigned integers with the wrong sign; Polars has done all three. So only these are believed there.
     */
    boolean hasSoundBounds(Node leaf) {
        Kind kind = leaf.type().kind();
        if (!kind.isFloat() && !kind.isUnsigned() && kind != Kind.DECIMAL) {
            return true;
        }
        return switch (program) {
            case "sluice", "duckdb", "parquet-cpp-arrow" -> true;
            case "parquet-mr" -> !isBefore(1, 10); // PARQUET-1246
            case "parquet-cpp" -> !isBefore(1, 4); // PARQUET-1225
            case "parquet-rs" -> !isBytes(leaf) && !isBefore(5, 0);
            default -> false;
        };
    }

    private static boolean isBytes(Node leaf) {
        Physical physical = Physical.of(leaf.stored());
        return physical == Physical.BYTE_ARRAY || physical == Physical.FIXED_LEN_BYTE_ARRAY;
    }
}
