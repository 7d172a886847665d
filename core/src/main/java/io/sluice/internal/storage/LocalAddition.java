package io.sluice.internal.storage;

import static java.util.Objects.requireNonNull;

import io.sluice.spi.Addition;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Stages files beside a local folder, under a name and a lock of their own, and takes the folder's lock to publish them. */
final class LocalAddition implements Addition {
    private static final String ASIDE = ".add-";
    private static final long PAUSE_MILLIS = 10;
    private static final Staging.Terms KEEPING_ALL = new Staging.Terms(true, false, path -> true, note -> {});

    private final Disk disk;
    private final String folder;
    private @Nullable LocalStaging held;
    private @Nullable LocalStaging aside;
    private String location = "";

    LocalAddition(Disk disk, String folder) {
        this.disk = disk;
        this.folder = folder;
    }

    @Override
    public void hold() throws IOException {
        while (held == null) {
            try {
                held = LocalStaging.claim(disk, folder, KEEPING_ALL);
            } catch (FolderLock.Busy busy) {
                pause();
            }
        }
        location = held.location();
    }

    private static void pause() throws InterruptedIOException {
        try {
            Thread.sleep(PAUSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("the wait for another writer was interrupted");
        }
    }

    @Override
    public void release() throws IOException {
        LocalStaging holding = held;
        held = null;
        if (holding != null) {
            holding.close();
        }
    }

    @Override
    public String location() {
        return location;
    }

    @Override
    public Staging staging() throws IOException {
        if (aside == null) {
            Path path = Path.of(location);
            sweep(path);
            aside = claimAside(
                    path, HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong()));
            aside.guardLike(path);
        }
        return aside;
    }

    private LocalStaging claimAside(Path path, String id) throws IOException {
        return LocalStaging.claim(disk, path + ASIDE + id + "/", Staging.Terms.ofFile(false));
    }

    /** Clears away what killed writers had staged. */
    private void sweep(Path path) throws IOException {
        Pattern staged = Pattern.compile(Pattern.quote("." + path.getFileName() + ASIDE) + "(\\p{XDigit}{16})"
                + Pattern.quote(LocalOutput.STAGING_SUFFIX));
        for (Path sibling : Disk.children(requireNonNull(path.getParent()))) {
            Matcher name = staged.matcher(String.valueOf(sibling.getFileName()));
            try {
                if (name.matches()) {
                    claimAside(path, name.group(1)).close();
                }
            } catch (FolderLock.Busy | FileSystemException notOurs) {
                // Its writer is alive, or is another user.
            }
        }
    }

    @Override
    public boolean publish(Map<String, String> added, List<String> replacing) throws IOException {
        Map<String, String> names = new LinkedHashMap<>(added);
        replacing.forEach(name -> names.put(name, name));
        LocalStaging target = requireNonNull(held);
        for (Map.Entry<String, String> name : names.entrySet()) {
            target.adopt(name.getValue(), staging().stagedLocation(name.getKey()));
        }
        target.publishBesideOld(replacing);
        return true;
    }

    @Override
    public void close() throws IOException {
        LocalStaging unpublished = aside;
        try (unpublished) {
            release();
        }
    }
}
