package io.sluice.spi;

import java.io.IOException;
import java.util.List;

/** Writes one format. */
public interface Writer extends Plugin {
    /** Lower-case endings, such as {@code .parquet}, of the outputs that it writes by default. */
    List<String> extensions();

    Sink open(WriteRequest request) throws IOException;
}
