package io.sluice.internal.datasets;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.spi.Input;
import io.sluice.support.bytes.Floors;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Turns I/O failures and a full heap into Sluice's own, with a place. */
public final class Failures {
    /** Work that may fail on I/O. */
    public interface Work<T extends @Nullable Object> {
        T get() throws IOException;
    }

    private Failures() {}

    /** Names the place in I/O failures. */
    public static <T> T at(Supplier<String> where, Work<T> work) {
        try {
            return work.get();
        } catch (IOException e) {
            throw new StorageException(where.get(), e);
        } catch (UncheckedIOException e) {
            throw new StorageException(where.get(), requireNonNull(e.getCause()));
        } catch (LinkageError e) {
            throw Floors.explain(e);
        } catch (OutOfMemoryError e) {
            // Lengths are checked one by one, and several that pass may still not fit together.
            throw new DataException("the data does not fit in the Java heap; raise -Xmx, or use fewer workers", e);
        }
    }

    /** A step that names the file of its block in data errors. */
    public static UnaryOperator<Block> namingFile(UnaryOperator<Block> step) {
        return block -> {
            try {
                return step.apply(block);
            } catch (DataException e) {
                throw block.source().isEmpty() ? e : e.at(block.source());
            }
        };
    }

    /** Names a file in I/O failures and data errors. */
    static <T> T in(Input file, Work<T> work) {
        try {
            return at(file::name, work);
        } catch (DataException e) {
            throw e.at(file.name());
        }
    }
}
