package io.sluice.episodes;

import io.sluice.Experimental;
import io.sluice.data.Column;
import io.sluice.data.Video;
import org.jspecify.annotations.Nullable;

/** What one camera shows in some consecutive frames of an episode. */
@Experimental
public sealed interface Footage {
    int frames();

    /**
     * A cell for each frame, and none is null: pixels in nested lists, or bytes as {@link Video#frames()} has them.
     *
     * @param skipped how many of the first cells are no frames, since they were trimmed; packets still build on them
     */
    record Pictures(Column cells, int skipped) implements Footage {
        @Override
        public int frames() {
            return cells.size() - skipped;
        }
    }

    /**
     * Frames of a file.
     *
     * @param video a range of the file, which should hold exactly {@code skipped + frames + spare} frames
     * @param skipped how many of its first frames were trimmed
     * @param spare how many of its last frames were trimmed
     * @param scale what its samples stand for, if it is a depth video of 12 bits
     */
    record Clip(
            Video video,
            int skipped,
            int frames,
            int spare,
            @Nullable DepthScale scale) implements Footage {}
}
