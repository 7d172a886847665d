package io.sluice.writer.lerobot.internal.camera;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.sluice.data.Type;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PictureStatsTest {
    private static PictureStats of(int from, int to) {
        byte[] levels = new byte[to - from];
        for (int at = 0; at < levels.length; at++) {
            levels[at] = (byte) (from + at);
        }
        Histogram histogram = Histogram.ofDepths(1);
        histogram.add(new Pixels(new Picture.Layout(levels.length, 1, 1, Type.UINT8), levels, 0));
        return histogram.statistics();
    }

    private static double[] flat(PictureStats stats) {
        return stats.statistics().values().stream()
                .mapToDouble(values -> values[0])
                .toArray();
    }

    @Test
    void anEpisodesAreExact() {
        assertThat(of(1, 101).statistics().keySet())
                .containsExactly("min", "max", "mean", "std", "count", "q01", "q10", "q50", "q90", "q99");
        assertThat(flat(of(1, 101)))
                .containsExactly(
                        new double[] {1, 100, 50.5, Math.sqrt(9999 / 12.0), 1, 1, 10, 50, 90, 99}, within(1e-9));
    }

    @Test
    void mergedQuantilesAreThoseOfAllPictures() {
        double[] merged = flat(PictureStats.merge(List.of(of(1, 101), of(101, 201))));

        assertThat(Arrays.copyOf(merged, 5))
                .containsExactly(new double[] {1, 200, 100.5, Math.sqrt(39_999 / 12.0), 2}, within(1e-9));
        assertThat(Arrays.copyOfRange(merged, 5, 10)).containsExactly(new double[] {2, 20, 100, 180, 198}, within(1.0));
    }

    @Test
    void aSourcesAreTakenOnlyIfTheySuffice() {
        Map<String, double[]> stated = of(1, 101).statistics();
        assertThat(flat(PictureStats.of(stated))).containsExactly(flat(of(1, 101)));

        stated.put("std", new double[] {0});
        assertThat(PictureStats.of(stated)).isNull();
        stated.put("std", new double[] {1});
        stated.remove("q50");
        assertThat(PictureStats.of(stated)).isNull();
    }
}
