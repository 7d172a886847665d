package io.sluice.writer.lerobot.internal;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import java.util.Locale;

/** Holds a source's times to the rate, since LeRobot takes frame n to be at n / fps. */
final class Times {
    private static final double LOADER_TOLERANCE_S = 1e-4;

    private final double fps;
    private double startS;
    private long startFrame;
    private boolean areOwn;

    Times(double fps) {
        this.fps = fps;
    }

    /** The times as numbers of the same value. */
    static FixedColumn numbersOf(Column times) {
        Kind kind = times.type().kind();
        if (kind == Kind.TIMESTAMP || kind == Kind.DURATION) {
            FixedColumn ticks = (FixedColumn) times;
            return new FixedColumn(Type.INT64, ticks.size(), ticks.validity(), ticks.data(), ticks.start(0));
        }
        if (!kind.isNumber() && kind != Kind.NULL) {
            throw new OptionException("the times are " + times.type() + "; name a column of seconds in timestampKey");
        }
        return (FixedColumn) times.cast(kind.isFloat() ? times.type() : Type.FLOAT64);
    }

    /** Takes the next frames' times, of which the first is that of frame {@code first} of its episode. */
    void check(Column times, long first, boolean startsEpisode) {
        FixedColumn numbers = numbersOf(times);
        double perSecond =
                times.type().kind().isTemporal() ? times.type().unit().perSecond() : 1;
        for (int row = 0; row < numbers.size(); row++) {
            if (numbers.isNull(row)) {
                continue;
            }
            double seconds = (numbers.type().kind().isFloat() ? numbers.getDouble(row) : (double) numbers.getLong(row))
                    / perSecond;
            long frame = first + row;
            if (startsEpisode && row == 0) {
                startS = seconds;
                startFrame = frame;
            }
            double expected = (double) (frame - startFrame) / fps;
            if (!(Math.abs(seconds - startS - expected) < 0.5 / fps)) {
                throw new DataException(String.format(
                        Locale.ROOT,
                        "frame %d comes %.4f s after frame %d, but at a rate of %s it would be %.4f s; state the true rate in fps, or resample a recording with rate",
                        frame,
                        seconds - startS,
                        startFrame,
                        fps,
                        expected));
            }
            areOwn |= Math.abs(seconds - (double) frame / fps)
                    > Math.max(LOADER_TOLERANCE_S, Math.ulp((float) ((double) frame / fps)));
        }
    }

    /** Whether some time says more than its frame's place. */
    boolean areOwn() {
        return areOwn;
    }
}
