package io.sluice;

import java.util.List;

/**
 * What a write published.
 *
 * @param files their paths or URLs; none if the input had no columns
 * @param bytes their total size
 */
public record WriteResult(List<String> files, long rows, long bytes) {
    public WriteResult {
        files = List.copyOf(files);
    }
}
