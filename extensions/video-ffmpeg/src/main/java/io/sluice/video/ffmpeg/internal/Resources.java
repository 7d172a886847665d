package io.sluice.video.ffmpeg.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayDeque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Owns native memory and files from the moment they are made, so that a failure half way leaks none. */
public final class Resources implements AutoCloseable {
    private final ArrayDeque<Runnable> releases = new ArrayDeque<>();

    /** Takes over what was just allocated, which is null if that failed. */
    @CanIgnoreReturnValue
    <T> T own(@Nullable T resource, Consumer<T> release) {
        if (resource == null) {
            throw new OutOfMemoryError("FFmpeg could not allocate native memory");
        }
        releases.push(() -> release.accept(resource));
        return resource;
    }

    /** A part that may be closed, and filled again, before the whole is. */
    Resources part() {
        return own(new Resources(), Resources::close);
    }

    /** Releases the newest first. */
    @Override
    public void close() {
        Runnable release = releases.poll();
        if (release != null) {
            try {
                release.run();
            } finally {
                close();
            }
        }
    }
}
