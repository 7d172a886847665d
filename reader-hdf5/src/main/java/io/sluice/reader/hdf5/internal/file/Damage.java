package io.sluice.reader.hdf5.internal.file;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.jhdf.exceptions.HdfException;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import java.io.UncheckedIOException;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Errors for files that are broken, or that use what cannot be read. */
public final class Damage {
    private Damage() {}

    static DataException of(String what) {
        return new DataException(what + "; the file is corrupt");
    }

    static DataException unsupported(String what) {
        return new DataException(what + " is not supported");
    }

    /** Parses part of a file. Parsers trust their input, so whatever goes wrong in one is the file's fault. */
    @CanIgnoreReturnValue
    public static <T extends @Nullable Object> T guard(String where, Supplier<T> parsing) {
        try {
            return parsing.get();
        } catch (OptionException | StorageException | CancellationException e) {
            throw e;
        } catch (RuntimeException | StackOverflowError e) {
            DataException placed = explain(e).at(Messages.printable(where));
            throw e instanceof Reach.Refusal ? new Reach.Refusal(requireNonNull(placed.getMessage())) : placed;
        }
    }

    private static DataException explain(Throwable failure) {
        for (Throwable cause : Throwables.getCausalChain(failure)) {
            Throwables.throwIfInstanceOf(cause, UncheckedIOException.class);
            if (cause instanceof DataException known) {
                return known;
            }
        }
        String detail = failure instanceof HdfException
                ? " (" + Throwables.getRootCause(failure).getMessage() + ")"
                : "";
        return new DataException(
                "its metadata makes no sense" + Messages.printable(detail) + "; the file is corrupt", failure);
    }
}
