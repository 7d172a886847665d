package io.sluice.spi;

import java.io.IOException;
import java.io.Serializable;

/**
 * Decodes files whose types follow from their values.
 *
 * <p>Each block, surveyed or read, reports its {@link Shape} through {@link ReadContext#observe}. Core runs on a guess
 * where it can start over, and drops any block whose shape does not fit the guess, so such a block may hold anything.
 *
 * <pre>{@code
 * public BlockStream read(FilePart part, Shape shape) {
 *     return context -> {
 *         List<String> cells = nextCells(context.rowsWanted());
 *         context.observe(shapeOf(cells));
 *         return cells.isEmpty() ? null : parse(cells, shape.schema());
 *     };
 * }
 * }</pre>
 */
public interface InferringFormat extends Serializable {
    /** The shape of no rows at all. */
    Shape emptyShape();

    /** A quick guess from a few rows spread over a file. A wrong one costs time, never a value. */
    Shape sample(Input file) throws IOException;

    /** Looks at the values without keeping them. The blocks give row counts and need no columns. */
    BlockStream survey(FilePart part) throws IOException;

    /** The rows of one part in a shape's types. Columns that the part lacks may be left out. */
    BlockStream read(FilePart part, Shape shape) throws IOException;

    /** Whether any byte range can be read. If not, every part is a whole file. */
    boolean isSplittable(Input file) throws IOException;
}
