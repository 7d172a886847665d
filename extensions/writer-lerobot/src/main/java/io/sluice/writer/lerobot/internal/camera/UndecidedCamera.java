package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.episodes.Footage;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A camera that becomes one of video or of images when it sees its first frame. */
final class UndecidedCamera implements Camera {
    private final Cameras.Context context;
    private final Feature feature;
    private final SourceFiles files;
    private @Nullable Camera decided;

    UndecidedCamera(Cameras.Context context, Feature feature) {
        this.context = context;
        this.feature = feature;
        files = new SourceFiles(context, feature.fps());
        context.threads().addCamera(feature.root());
    }

    @Override
    public Optional<Column> add(Footage footage, String episode) throws IOException {
        if (decided == null) {
            try {
                decided = decide(footage);
            } catch (DataException e) {
                throw e.at(feature.in(episode));
            }
        }
        return decided.add(footage, episode);
    }

    private Camera decide(Footage first) {
        if (first instanceof Footage.Clip clip && clip.scale() != null) {
            return new VideoCamera(context, feature, files, clip.scale());
        }
        boolean isDepth = isDepth(first);
        boolean isImages = isDepth
                || feature.isMarkedAsDepth()
                || feature.wasImages()
                || context.settings().get(VideoOptions.PICTURES);
        return isImages
                ? new ImageCamera(context, feature, files, isDepth)
                : new VideoCamera(context, feature, files, null);
    }

    private boolean isDepth(Footage first) {
        if (first instanceof Footage.Clip clip) {
            return files.use(clip, file -> Samples.isDeep(file.layout()));
        }
        Footage.Pictures pictures = (Footage.Pictures) first;
        Column cells = pictures.cells();
        int row = Math.min(pictures.skipped(), cells.size() - 1);
        try {
            return PictureReader.codecOf(cells) == null
                    && PictureReader.look(
                            cells,
                            row,
                            picture -> (Cells.areEncoded(cells) || feature.isMarkedAsDepth())
                                    ? Samples.isDeep(picture.layout())
                                    : Samples.areDepths(picture.pixels(1)));
        } catch (DataException e) {
            throw e.at("frame " + row);
        }
    }

    @Override
    public void endEpisode(@Nullable PictureStats known) throws IOException {
        requireNonNull(decided, "an episode has a frame").endEpisode(known);
    }

    @Override
    public Reel finish() throws IOException {
        return decided == null ? new Reel("{}", List.of(), List.of(), 0) : decided.finish();
    }

    @Override
    public void close() throws IOException {
        try (files) {
            if (decided != null) {
                decided.close();
            }
        }
    }
}
