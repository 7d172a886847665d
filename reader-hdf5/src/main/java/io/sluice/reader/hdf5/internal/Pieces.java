package io.sluice.reader.hdf5.internal;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Iterators;
import com.google.common.math.LongMath;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.SplitStream;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Cuts a file's rows into pieces for the threads. */
final class Pieces extends SplitStream {
    /** Blocks this large are kept in one piece, so that few are in memory at once; their chunks share the threads. */
    private static final long HEAVY_BYTES = 12 << 20;

    private static final int MOST_SLICES = 256;

    private final Closeable file;
    private final Episodes episodes;
    private final Iterator<Slice> slices;
    private final int mostSlices;
    private @Nullable Slice started;

    /** Takes over the file. Under a row cap, no group is looked at before its rows are wanted. */
    Pieces(Closeable file, Episodes episodes, FilePart part, boolean isCapped) {
        this.file = file;
        this.episodes = episodes;
        mostSlices = isCapped ? 1 : MOST_SLICES;
        boolean isWhole = part.start() == 0 && part.end() >= part.file().size();
        slices = isWhole
                ? Iterators.filter(Iterators.transform(episodes, Slice::whole), slice -> !slice.isEmpty())
                : Slice.ownedBy(part, ImmutableList.copyOf(episodes)).iterator();
    }

    @Override
    public @Nullable BlockStream trySplit() {
        List<Slice> piece = new ArrayList<>();
        long bytes = 0;
        boolean wantsMore = true;
        while (wantsMore && piece.size() < mostSlices && (started != null || slices.hasNext())) {
            Slice slice = started == null ? slices.next() : started;
            Slice head = slice.head(Long.MAX_VALUE);
            boolean isHeavy = head.bytes() >= HEAVY_BYTES;
            Slice taken = isHeavy ? slice : head;
            started = taken.to() == slice.to() ? null : slice.after(taken.to());
            piece.add(taken);
            bytes = LongMath.saturatedAdd(bytes, taken.bytes());
            wantsMore = isHeavy || bytes < Episode.BLOCK_BYTES / 2;
        }
        List<String> warnings = episodes.takeWarnings();
        return piece.isEmpty() && warnings.isEmpty() ? null : new SliceStream(piece, warnings);
    }

    @Override
    protected void release() throws IOException {
        file.close();
    }
}
