package io.sluice.cli.internal;

import io.sluice.Progress;
import io.sluice.support.bytes.Amounts;
import java.util.Locale;

/** One line that shows how far a pass has come. */
final class ProgressBar {
    private static final int WIDEST = 30;

    private ProgressBar() {}

    static String draw(Progress progress, double seconds, int width) {
        String phase = progress.phase() == Progress.Phase.SETTLING ? "finding types " : "reading ";
        String counts = Amounts.count(progress.rows()) + " rows, " + String.format(Locale.ROOT, "%.0f s", seconds);
        String line = phase + counts;
        if (progress.totalBytes() > 0) {
            double share = Math.min(1, (double) progress.bytes() / progress.totalBytes());
            int cells = Math.max(0, Math.min(WIDEST, width - 48));
            int done = (int) (share * cells);
            line = phase
                    + "█".repeat(done)
                    + "░".repeat(cells - done)
                    + String.format(Locale.ROOT, " %3d%%  ", (int) (100 * share))
                    + counts;
        }
        return line.substring(0, Math.min(line.length(), Math.max(0, width)));
    }
}
