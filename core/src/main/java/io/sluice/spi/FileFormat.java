package io.sluice.spi;

import io.sluice.data.Schema;
import java.io.IOException;
import java.io.Serializable;
import java.util.OptionalLong;

/**
 * Decodes files that state their own types. Errors need not name the file: core does.
 *
 * <pre>{@code
 * record PagesFormat() implements FileFormat {
 *     public Schema schema(Input file) throws IOException { return Header.read(file).schema(); }
 *     public BlockStream read(FilePart part, RowFilter filter) throws IOException { return new Pages(part.file().open()); }
 * }
 * }</pre>
 */
public interface FileFormat extends Serializable {
    /** All the columns of one file. It may be asked more than once, and on any thread. */
    Schema schema(Input file) throws IOException;

    /**
     * The rows of one part, in the file's own schema.
     *
     * @param filter tells which rows may be left out
     */
    BlockStream read(FilePart part, RowFilter filter) throws IOException;

    /** Whether {@link #read} takes any byte range. If not, every part is a whole file. */
    default boolean isSplittable(Input file) throws IOException {
        return false;
    }

    /** The number of rows, if metadata tells it. Counting may stop at the request's row hint. */
    default OptionalLong rowCount(Input file) throws IOException {
        return OptionalLong.empty();
    }
}
