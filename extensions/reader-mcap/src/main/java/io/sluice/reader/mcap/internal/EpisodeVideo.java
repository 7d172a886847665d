package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Makes the video of one source in one episode. */
final class EpisodeVideo {
    private final RecordingSchema layout;
    private final long[] times;
    private final Series messages;
    private final BiFunction<long[], String, Optional<Double>> fpsOf;

    /**
     * @param times each record's time
     * @param messages all that the source's topic has in the episode
     * @param fpsOf the rate of frames at some times, given what an error calls them
     */
    EpisodeVideo(
            RecordingSchema layout,
            long[] times,
            Series messages,
            BiFunction<long[], String, Optional<Double>> fpsOf) {
        this.layout = layout;
        this.times = times;
        this.messages = messages;
        this.fpsOf = fpsOf;
    }

    Video of(Leaf leaf) {
        boolean isOwnClock = layout.clock != null && !layout.isAligned(leaf);
        Series series = isOwnClock ? messages.at(leaf.path()) : messages.at(leaf.path()).having(List.of());
        int[] rows = layout.isAligned(leaf)
                ? new Alignment(times, layout.settings).rowsOf(series)
                : isOwnClock ? messages.at(requireNonNull(layout.clock).path()).present() : series.present();
        List<byte[]> frames = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] < 0 || series.values().isNull(rows[i])) {
                throw new DataException("the video " + Messages.quote(leaf.name()) + " has no frame for log time "
                        + times[i] + "; make it the syncPrimary, or use the syncMethod nearest without maxSkewMs");
            }
            try {
                frames.add(
                        i > 0 && rows[i] == rows[i - 1] ? frames.get(i - 1) : Images.frameOf(series.values(), rows[i]));
            } catch (DataException e) {
                throw e.at("topic " + Messages.quote(leaf.topic()) + ", log time " + series.times()[rows[i]]);
            }
        }
        boolean isStream = frames.stream().anyMatch(Images::isPacket)
                || layout.formatOf(leaf)
                        .filter(path ->
                                Images.namesVideoCodec(messages.at(path).values()))
                        .isPresent();
        if (isStream && !Arrays.equals(rows, series.present())) {
            throw new DataException("the video " + Messages.quote(leaf.name())
                    + " is a stream of packets, none of which can be dropped or repeated; make it the syncPrimary");
        }
        Optional<Double> fps =
                fpsOf.apply(layout.clock == null ? series.times() : times, "the frames of " + Messages.quote(leaf.name()));
        return new Video(null, null, null, fps.orElse(null), frames);
    }
}
