package io.sluice.spi;

import java.io.Serializable;

/** Bytes [start, end) of a file. A record belongs to the part that holds its first byte. */
public record FilePart(Input file, long start, long end) implements Serializable {
    /** All of a file. A pipe's end is {@code Long.MAX_VALUE}. */
    public static FilePart whole(Input file) {
        return new FilePart(file, 0, file.size() < 0 ? Long.MAX_VALUE : file.size());
    }
}
