package io.sluice.storage.s3.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.util.concurrent.Uninterruptibles;
import io.sluice.spi.Addition;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds objects to a folder. S3 has no lock, so each is made only if its name is free, and several appear under the mark of
 * an unfinished write. A writer that finds itself overtaken takes back what it made.
 */
final class S3Addition implements Addition {
    private static final Duration PAUSE = Duration.ofMillis(100);

    /** A mark stands only while finished uploads are completed, so an older one is a killed writer's. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Service service;
    private final S3Path folder;
    private @Nullable S3Staging staging;
    private @Nullable OldOutput seen;

    S3Addition(Service service, String location) {
        this.service = service;
        folder = S3Staging.outputOf(location);
    }

    @Override
    public void hold() throws IOException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        OldOutput found = OldOutput.ofFolder(service, folder);
        while (found.isMarked() && System.nanoTime() - deadline < 0) {
            Uninterruptibles.sleepUninterruptibly(
                    ThreadLocalRandom.current().nextLong(2 * PAUSE.toMillis()), TimeUnit.MILLISECONDS);
            found = OldOutput.ofFolder(service, folder);
        }
        seen = found;
    }

    @Override
    public void release() {}

    @Override
    public boolean isOvertaken() throws IOException {
        return !OldOutput.ofFolder(service, folder).equals(seen);
    }

    @Override
    public String location() {
        return folder.toString();
    }

    @Override
    public S3Staging staging() throws IOException {
        if (staging == null) {
            staging = S3Staging.aside(service, folder);
        }
        return staging;
    }

    @Override
    public boolean publish(Map<String, String> added, List<String> replacing) throws IOException {
        List<String> files =
                Stream.concat(added.keySet().stream(), replacing.stream()).toList();
        List<Upload> uploads = staging().upload(files, name -> added.getOrDefault(name, name), replacing::contains);
        try {
            new Publication(service, requireNonNull(seen), uploads, Set.of())
                    .add(
                            added.values().stream().map(folder::plus).toList(),
                            replacing.stream().map(folder::plus).toList());
            return true;
        } catch (Upload.Taken overtaken) {
            return false;
        }
    }

    @Override
    public void close() throws IOException {
        if (staging != null) {
            staging.close();
        }
    }
}
