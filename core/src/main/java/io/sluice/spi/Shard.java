package io.sluice.spi;

import java.io.Serializable;
import java.util.List;

/** A share of a source's rows that can be read alone. */
public interface Shard extends Serializable {
    /** The same in every run and JVM, as long as the input is. */
    String id();

    /** Its stored size, or -1 if that is unknown. */
    long estimatedBytes();

    /** The byte ranges that it covers, if it is made of files. */
    default List<FilePart> parts() {
        return List.of();
    }
}
