package io.sluice.data;

import io.sluice.DataException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A video value: a file, or part of one, or else a sequence of encoded frames. Holding one decodes no pixels. Get one
 * with {@code row.get(name, Video.class)}.
 *
 * @param path the file's path or URL; null for a sequence of frames
 * @param fromS where it starts in the file, in seconds; null for the start
 * @param toS where it ends, which is not part of it; null for the end
 * @param frames each an image such as a PNG or JPEG; or else the packets of H.264, H.265 or AV1 since the frame before,
 *     of whose pictures the last is shown, and no bytes to show that frame again. Null for a file
 */
public record Video(
        @Nullable String path,
        @Nullable Double fromS,
        @Nullable Double toS,
        @Nullable Double fps,
        @Nullable List<byte[]> frames) {
    public static final Type TYPE = Type.struct(
            Field.of("path", Type.STRING),
            Field.of("from_s", Type.FLOAT64),
            Field.of("to_s", Type.FLOAT64),
            Field.of("fps", Type.FLOAT64),
            Field.of("frames", Type.list(Type.BINARY)));

    public Video {
        if ((path == null) == (frames == null)) {
            throw new DataException("a video has either a path or frames");
        }
    }

    /** A whole file. */
    public static Video ofFile(String path) {
        return new Video(path, null, null, null, null);
    }

    public static Video ofFrames(List<byte[]> frames, double fps) {
        return new Video(null, null, null, fps, frames);
    }

    /** A column of videos, tagged as such. */
    public static Field field(String name) {
        return Field.of(name, TYPE).withMetadata(Field.ASSET, "video");
    }
}
