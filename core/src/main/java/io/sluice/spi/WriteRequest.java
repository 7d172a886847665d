package io.sluice.spi;

import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.data.Schema;
import java.io.IOException;

/** What a user asked a writer for. */
public interface WriteRequest {
    /** The output as it was given. */
    String output();

    /** The schema of every block. */
    Schema schema();

    /** Whether the columns are just those of the input, so that metadata which describes them still holds. */
    boolean keepsInputColumns();

    /** The writer's own options, and those of {@link WriteOptions}. */
    Settings settings();

    /** The run's threads, which the readers share. */
    Workers workers();

    /** Starts the output file on its storage, honouring {@code overwrite}. */
    Draft draft() throws IOException;
}
