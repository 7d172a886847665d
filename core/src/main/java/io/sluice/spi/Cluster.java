package io.sluice.spi;

import io.sluice.Setting;
import io.sluice.SluiceException;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;

/**
 * Runs tasks on other machines. They must all reach the inputs and the output by the same paths or URLs.
 *
 * <pre>{@code
 * Sluice.readCsv("s3://logs/").writeOn(SparkCluster.of(spark), "s3://tables/logs.jsonl.zst/");
 * }</pre>
 */
public interface Cluster {
    /** Numbered work. Several attempts at one number may run, even at once, and one that is given up may be left unfinished. */
    interface Task<T extends Serializable> extends Serializable {
        T run(int number) throws IOException;
    }

    /**
     * Runs the numbers from 0, and returns for each, in order, the result of one attempt that succeeded.
     *
     * @throws SluiceException that of a task that failed for good, as it was thrown
     */
    <T extends Serializable> List<T> run(int count, Task<T> task);

    /** Settings for a writer that has such options, where the user gave none. They make it write what this engine reads. */
    default List<Setting> writerDefaults() {
        return List.of();
    }
}
