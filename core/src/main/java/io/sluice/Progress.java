package io.sluice;

/**
 * How far one pass over the input has come. A pass that starts over counts from zero again.
 *
 * @param rows the rows read, before any filter
 * @param bytes the stored bytes read
 * @param totalBytes the stored size of the input, or -1 if it is a pipe
 */
public record Progress(Phase phase, long rows, long bytes, long totalBytes) {
    /** What a pass is for. */
    public enum Phase {
        /** Looking at every value to settle the types. */
        SETTLING,
        READING
    }
}
