package io.sluice.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.Progress;
import io.sluice.RunListener;
import io.sluice.StorageException;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Standard output and error, and the progress bar that shares a line with neither. */
final class Terminal implements RunListener {
    private static final long NANOS_BETWEEN_DRAWS = 100_000_000;
    private static final long NANOS_BEFORE_FIRST_DRAW = 400_000_000;
    private static final String CLEAR_LINE = "\r\033[K";

    /** Whoever reads standard output has had enough. */
    static final class ClosedPipe extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final OutputStream out;
    private final PrintStream err;
    private final int progressWidth;
    private final long started = System.nanoTime();
    private long nextDraw = started + NANOS_BEFORE_FIRST_DRAW;
    private boolean showsBar;
    private @Nullable Progress latest;

    Terminal(OutputStream out, OutputStream err, int progressWidth) {
        this.out = out;
        this.err = new PrintStream(err, true, UTF_8);
        this.progressWidth = progressWidth;
    }

    synchronized void write(byte[] bytes) {
        clearBar();
        // Rows may be going to the same terminal, so the bar waits until they pause.
        nextDraw = System.nanoTime() + NANOS_BEFORE_FIRST_DRAW;
        try {
            out.write(bytes);
        } catch (IOException e) {
            throw String.valueOf(e.getMessage()).toLowerCase(Locale.ROOT).contains("pipe")
                    ? new ClosedPipe()
                    : new StorageException("standard output", e);
        }
    }

    void print(String text) {
        write(text.getBytes(UTF_8));
    }

    void println(String line) {
        print(line + "\n");
    }

    synchronized void printError(String line) {
        clearBar();
        err.println(line);
    }

    @Override
    public void warning(String message) {
        printError("sluice: warning: " + Messages.printable(message));
    }

    @Override
    public synchronized void progress(Progress progress) {
        latest = progress;
        if (progressWidth > 0 && System.nanoTime() - nextDraw >= 0) {
            nextDraw = System.nanoTime() + NANOS_BETWEEN_DRAWS;
            showsBar = true;
            err.print(CLEAR_LINE + ProgressBar.draw(progress, seconds(), progressWidth - 1));
            err.flush();
        }
    }

    synchronized void clearBar() {
        if (showsBar) {
            showsBar = false;
            err.print(CLEAR_LINE);
            err.flush();
        }
    }

    /** The stored bytes that the last pass read. */
    long bytesRead() {
        return latest == null ? 0 : latest.bytes();
    }

    double seconds() {
        return (System.nanoTime() - started) / 1e9;
    }
}
