package io.sluice.writer.lerobot.internal.camera;

import com.google.common.io.Closer;
import io.sluice.DataException;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cameras of one write, and the threads and the journal that they share. One thread calls it. */
public final class Cameras implements Closeable {
    private final Context context;
    private final Closer opened = Closer.create();

    /**
     * What every camera of a write needs.
     *
     * @param part the chunk that holds all files, on a cluster; elsewhere null
     */
    record Context(
            Staging staging,
            Settings settings,
            Workers workers,
            Map<String, String> inputStorageOptions,
            @Nullable Integer part,
            EncoderThreads threads,
            @Nullable EpisodeJournal journal) {}

    /**
     * @param isInParts whether this is one part of a write on a cluster
     * @param resumeKey a digest of the inputs and options, if the write can be resumed. Then this rewinds the journal,
     *     which discards whatever else is staged
     */
    public Cameras(
            Staging staging,
            Settings settings,
            Workers workers,
            Map<String, String> inputStorageOptions,
            int part,
            boolean isInParts,
            @Nullable String resumeKey) {
        EpisodeJournal journal;
        try {
            journal = resumeKey == null ? null : new EpisodeJournal(staging, resumeKey);
        } catch (IOException e) {
            throw new StorageException(staging.location(), e);
        }
        EncoderThreads threads = opened.register(new EncoderThreads(workers));
        context =
                new Context(staging, settings, workers, inputStorageOptions, isInParts ? part : null, threads, journal);
    }

    /**
     * Opens a camera, which is closed with this.
     *
     * @param root empty, or a split's folder such as {@code /train}
     * @param key the feature's whole name, which is safe as a folder's
     * @param sourceFeatureJson its entry in the source's {@code info.json}, if the source is a LeRobot dataset
     */
    public Camera open(String root, String key, double fps, @Nullable String sourceFeatureJson) {
        return opened.register(new UndecidedCamera(context, new Feature(root, key, fps, sourceFeatureJson)));
    }

    /** How many episodes have a video that an interrupted run encoded, and that was kept. */
    public int resumedEpisodes() {
        EpisodeJournal journal = context.journal();
        return journal == null ? 0 : journal.keptEpisodes();
    }

    /** Takes what was staged for resuming out of the output. Nothing but publishing should follow. */
    public void discardJournal() throws IOException {
        EpisodeJournal journal = context.journal();
        if (journal != null) {
            journal.discard();
        }
    }

    /** Refuses parts of a write on a cluster that made different things of one camera. */
    public static void checkAlike(String key, List<Camera.Reel> reels) {
        List<String> kinds = reels.stream()
                .filter(reel -> !reel.takes().isEmpty())
                .map(reel -> Feature.describe(reel.feature()))
                .distinct()
                .toList();
        if (kinds.size() > 1) {
            throw new DataException("camera " + Messages.quote(key) + " has " + kinds.get(0) + " in some episodes, and "
                    + kinds.get(1) + " in others; write them as separate datasets, or leave the camera out");
        }
    }

    /** Frees every camera, thread and temporary file. Close this before the staging. */
    @Override
    public void close() throws IOException {
        opened.close();
    }
}
