package io.sluice.reader.lance.internal;

import com.google.common.base.Throwables;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.Slf4j;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.util.AutoCloseables;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.lance.Dataset;
import org.lance.ReadOptions;
import org.lance.ipc.LanceScanner;
import org.lance.ipc.ScanOptions;

/** One version of a dataset, open in the native library. */
final class Binding implements AutoCloseable {
    private final BufferAllocator allocator = new RootAllocator();
    private final Dataset dataset;

    Binding(Location root, OptionalLong version) {
        ReadOptions.Builder options = new ReadOptions.Builder();
        version.ifPresent(options::setVersion);
        if (root.address().regionMatches(true, 0, "s3://", 0, 5)) {
            options.setStorageOptions(S3Settings.forLance(root.storageOptions(), System.getenv()));
        }
        dataset = Dataset.open()
                .allocator(allocator)
                .uri(root.address())
                .readOptions(options.build())
                .build();
    }

    Dataset dataset() {
        return dataset;
    }

    /** A scan whose batches come from {@link #reader}. */
    record Scan(LanceScanner scanner, ArrowReader reader) implements AutoCloseable {
        @Override
        public void close() {
            AutoCloseables.closeNoChecked(AutoCloseables.all(List.of(reader, scanner)));
        }
    }

    Scan scan(ScanOptions.Builder options) {
        LanceScanner scanner = dataset.newScan(options.build());
        try {
            return new Scan(scanner, scanner.scanBatches());
        } catch (RuntimeException e) {
            AutoCloseables.close(e, scanner);
            throw e;
        }
    }

    /** Runs calls of the binding, which throws anything, declared or not, and names the place in its failures. */
    static <T> T at(String where, Callable<T> calls) {
        Slf4j.prepare();
        String place = Messages.location(where);
        try {
            return calls.call();
        } catch (OptionException e) {
            throw e;
        } catch (DataException e) {
            throw e.at(place);
        } catch (StorageException e) {
            if (e.getCause() == null) {
                throw e;
            }
            throw unreadable(e.getCause()).at(place);
        } catch (Exception e) {
            throw unreadable(e).at(place);
        } catch (LinkageError e) {
            throw new OptionException(
                    "Lance's native library did not load; it needs Linux or an Arm Mac, and a java.io.tmpdir that allows programs: "
                            + Throwables.getRootCause(e),
                    e);
        }
    }

    private static DataException unreadable(Throwable failure) {
        // Its messages end in places in Lance's own source.
        String reason = String.valueOf(failure.getMessage()).replaceAll(", (location: )?\\S+\\.rs:\\d+:\\d+", "");
        return new DataException(
                "Lance cannot read it: " + Messages.printable(reason)
                        + "; check that the dataset is whole, and not written by a Lance newer than 7.0",
                failure);
    }

    @Override
    public void close() {
        dataset.close();
        allocator.close();
    }
}
