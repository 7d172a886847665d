package io.sluice;

import java.util.List;

/**
 * What a write published.
 *
 * @param output the path or URL of the file or folder
 * @param files those that hold the rows; none if the input had no columns
 * @param bytes their total size
 * @param rejected the records that were kept in a file of rejects instead
 * @param notes lines for a summary, such as which columns Spark will refuse. None tells of a loss
 */
public record WriteResult(String output, List<String> files, long rows, long bytes, long rejected, List<String> notes) {
    public WriteResult {
        files = List.copyOf(files);
        notes = List.copyOf(notes);
    }

    /** A result without notes. */
    public WriteResult(String output, List<String> files, long rows, long bytes, long rejected) {
        this(output, files, rows, bytes, rejected, List.of());
    }
}
