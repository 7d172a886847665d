package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.data.Video;
import io.sluice.episodes.PacketCodec;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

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
            RecordingSchema layout, long[] times, Series messages, BiFunction<long[], String, Optional<Double>> fpsOf) {
        this.layout = layout;
        this.times = times;
        this.messages = messages;
        this.fpsOf = fpsOf;
    }

    Video of(Leaf leaf) {
        boolean isOwnClock = layout.clock != null && !layout.isAligned(leaf);
        Series series =
                isOwnClock ? messages.at(leaf.path()) : messages.at(leaf.path()).having(List.of());
        List<byte[]> frames = layout.isAligned(leaf)
                ? aligned(leaf, series)
                : framesAt(
                        leaf,
                        series,
                        isOwnClock
                                ? messages.at(requireNonNull(layout.clock).path())
                                        .present()
                                : series.present());
        Optional<Double> fps = fpsOf.apply(
                layout.clock == null ? series.times() : times, "the frames of " + Messages.quote(leaf.name()));
        return new Video(null, null, null, fps.orElse(null), frames);
    }

    private List<byte[]> aligned(Leaf leaf, Series series) {
        Alignment alignment = new Alignment(times, layout.settings);
        if (series.times().length == 0 || !isStream(leaf, List.of(frameAt(leaf, series, 0)))) {
            return framesAt(leaf, series, alignment.rowsOf(series));
        }
        List<byte[]> packets = framesAt(leaf, series, series.present());
        PacketCodec codec = PacketCodec.of(packets).orElse(null);
        if (codec == null) {
            return framesAt(leaf, series, alignment.rowsOf(series));
        }
        // A packet of parameters alone is no frame for any time.
        int[] pictures = IntStream.range(0, packets.size())
                .filter(row -> codec.pictureEnds(packets.get(row)).length > 0)
                .toArray();
        int[] shown = pictures.length == 0 ? series.present() : pictures;
        int[] picks = alignment.rowsOf(new Series(
                IntStream.of(shown).mapToLong(row -> series.times()[row]).toArray(), series.take(shown)));
        List<byte[]> frames = new ArrayList<>();
        int next = 0;
        for (int record = 0; record < picks.length; record++) {
            if (picks[record] < 0) {
                throw noFrame(leaf, record);
            }
            int end = shown[picks[record]] + 1;
            frames.add(Bytes.concat(packets.subList(next, end).toArray(byte[][]::new)));
            next = end;
        }
        return frames;
    }

    private List<byte[]> framesAt(Leaf leaf, Series series, int[] rows) {
        List<byte[]> frames = new ArrayList<>();
        for (int i = 0; i < rows.length; i++) {
            if (rows[i] < 0 || series.values().isNull(rows[i])) {
                throw noFrame(leaf, i);
            }
            frames.add(i > 0 && rows[i] == rows[i - 1] ? frames.get(i - 1) : frameAt(leaf, series, rows[i]));
        }
        if (!Arrays.equals(rows, series.present()) && isStream(leaf, frames)) {
            throw new DataException("the video " + Messages.quote(leaf.name())
                    + " is a stream of packets, none of which can be dropped or repeated; make it the syncPrimary");
        }
        return frames;
    }

    private static byte[] frameAt(Leaf leaf, Series series, int row) {
        try {
            return Images.frameOf(series.values(), row);
        } catch (DataException e) {
            throw e.at("topic " + Messages.quote(leaf.topic()) + ", log time " + series.times()[row]);
        }
    }

    private boolean isStream(Leaf leaf, List<byte[]> frames) {
        return frames.stream().anyMatch(Images::isPacket)
                || layout.formatOf(leaf)
                        .filter(path -> Images.namesVideoCodec(messages.at(path).values()))
                        .isPresent();
    }

    private DataException noFrame(Leaf leaf, int record) {
        return new DataException("the video " + Messages.quote(leaf.name()) + " has no frame for log time "
                + times[record] + "; make it the syncPrimary, or use the syncMethod nearest without maxSkewMs");
    }
}
