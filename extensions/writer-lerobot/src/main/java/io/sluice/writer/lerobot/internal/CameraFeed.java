package io.sluice.writer.lerobot.internal;

import static com.google.common.base.Preconditions.checkState;

import io.sluice.Settings;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Type;
import io.sluice.episodes.Footage;
import io.sluice.writer.lerobot.VideoOptions;
import io.sluice.writer.lerobot.internal.camera.Camera;
import io.sluice.writer.lerobot.internal.camera.PictureStats;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Feeds a camera. The runs of one video file reach it as one clip, so that it can be copied whole. */
final class CameraFeed {
    private final Camera camera;
    private final boolean storesImages;
    private Footage.@Nullable Clip held;

    CameraFeed(Camera camera, Settings settings) {
        this.camera = camera;
        storesImages = settings.get(VideoOptions.PICTURES);
    }

    /** Returns the cells of a camera of images. */
    Optional<Column> add(List<Footage> footage, String episode) throws IOException {
        ColumnBuilder cells = ColumnBuilder.of(Type.BINARY);
        for (Footage next : footage) {
            if (held != null
                    && next instanceof Footage.Clip clip
                    && clip.video().equals(held.video())
                    && clip.skipped() == held.skipped() + held.frames()) {
                held = new Footage.Clip(
                        clip.video(), held.skipped(), held.frames() + clip.frames(), clip.spare(), clip.scale());
                continue;
            }
            flush(episode);
            if (next instanceof Footage.Clip clip && !storesImages) {
                held = clip;
                continue;
            }
            Optional<Column> images = camera.add(next, episode);
            if (footage.size() == 1) {
                return images;
            }
            images.ifPresent(some -> IntStream.range(0, some.size()).forEach(row -> cells.addFrom(some, row)));
        }
        return cells.size() == 0 ? Optional.empty() : Optional.of(cells.build());
    }

    private void flush(String episode) throws IOException {
        if (held != null) {
            checkState(camera.add(held, episode).isEmpty(), "a video became images");
            held = null;
        }
    }

    void end(String episode, @Nullable PictureStats known) throws IOException {
        flush(episode);
        camera.endEpisode(known);
    }

    Camera.Reel finish() throws IOException {
        return camera.finish();
    }
}
