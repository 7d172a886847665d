package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.data.Kind;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes.Physical;
import io.sluice.support.parquet.Node;
import java.util.Locale;
import shaded.sluice.parquet.CorruptDeltaByteArrays;
import shaded.sluice.parquet.CorruptStatistics;
import shaded.sluice.parquet.SemanticVersion;
import shaded.sluice.parquet.VersionParser;
import shaded.sluice.parquet.column.Encoding;
import shaded.sluice.parquet.schema.PrimitiveType.PrimitiveTypeName;

/**
 * The program that wrote a file, and what it is known to have got wrong. parquet-column knows parquet-mr's faults and
 * parses versions; it is loaded only when one of those matters.
 */
record CreatedBy(String text) {
    /** The library's pattern takes quadratic time. */
    private static final int LONGEST = 256;

    static CreatedBy of(Footer footer) {
        String text = requireNonNullElse(footer.outline().getCreated_by(), "");
        return new CreatedBy(text.substring(0, Math.min(LONGEST, text.length())));
    }

    String program() {
        int space = text.indexOf(' ');
        return (space < 0 ? text : text.substring(0, space)).toLowerCase(Locale.ROOT);
    }

    /** A version that cannot be told is before all others. */
    boolean isBefore(int major, int minor) {
        try {
            SemanticVersion version = VersionParser.parse(text).getSemanticVersion();
            return version == null || version.major < major || (version.major == major && version.minor < minor);
        } catch (VersionParser.VersionParseException e) {
            return true;
        }
    }

    /** Some versions of parquet-mr left no name (PARQUET-297). The library would suspect any name without a version too. */
    private boolean mayBeParquetMr() {
        return text.isEmpty() || program().equals("parquet-mr");
    }

    /** Whether the first value of a DELTA_BYTE_ARRAY page may start with bytes of the page before (PARQUET-246). */
    boolean carriesPrefixesOverPages() {
        return mayBeParquetMr() && CorruptDeltaByteArrays.requiresSequentialReads(text, Encoding.DELTA_BYTE_ARRAY);
    }

    /** Whether a leaf's null counts and bounds may be used at all. */
    boolean hasSoundStatistics(Node leaf) {
        if (mayBeParquetMr()) {
            return !isBytes(leaf) || !CorruptStatistics.shouldIgnoreStatistics(text, PrimitiveTypeName.BINARY);
        }
        return switch (program()) {
            // One lost maxima; the other orders a categorical by its categories. Neither tells which versions did.
            case "arrow2", "fastparquet-python" -> false;
            // Arrow's dictionary arrays got wrong bounds, and no nulls counted (ARROW-11634, ARROW-12513).
            case "parquet-cpp" -> !isBytes(leaf);
            case "parquet-cpp-arrow" -> !isBytes(leaf) || !isBefore(6, 0);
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
        return switch (program()) {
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
