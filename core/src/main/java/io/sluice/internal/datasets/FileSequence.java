package io.sluice.internal.datasets;

import com.google.common.math.LongMath;
import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.ReadContext;
import io.sluice.spi.SplitStream;
import io.sluice.support.bytes.NotInlined;
import java.io.IOException;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Parts of files, one after another. Splitting holds up every thread, so a small file among many is not split: the
 * thread that decodes it also opens it.
 */
final class FileSequence extends SplitStream {
    private static final long SMALL_BYTES = 512 << 10;
    private static final int USUAL_EXPANSION = 8;

    private final Iterator<FilePart> rest;
    private final Predicate<FilePart> mayWait;
    private final Function<FilePart, BlockStream> opener;

    /** A part that {@code hidesSize} stands for more than its own bytes. */
    FileSequence(List<FilePart> parts, Predicate<Input> hidesSize, Function<FilePart, BlockStream> opener) {
        rest = parts.iterator();
        mayWait = part -> parts.size() > 1 && !hidesSize.test(part.file());
        this.opener = opener;
    }

    @Override
    public @Nullable BlockStream trySplit() {
        if (!rest.hasNext()) {
            return null;
        }
        FilePart part = rest.next();
        long bytes = LongMath.saturatedMultiply(part.file().size(), part.file().isSeekable() ? 1 : USUAL_EXPANSION);
        return mayWait.test(part) && bytes >= 0 && bytes <= SMALL_BYTES
                ? BlockStream.taking(USUAL_EXPANSION * bytes, new Unopened(part))
                : opener.apply(part);
    }

    private final class Unopened implements BlockStream {
        private final FilePart part;
        private @Nullable BlockStream stream;

        Unopened(FilePart part) {
            this.part = part;
        }

        @Override
        public @Nullable Block next(ReadContext context) throws IOException {
            if (stream == null) {
                stream = NotInlined.call(() -> opener.apply(part));
            }
            return stream.next(context);
        }

        @Override
        public void close() throws IOException {
            if (stream != null) {
                stream.close();
            }
        }
    }
}
