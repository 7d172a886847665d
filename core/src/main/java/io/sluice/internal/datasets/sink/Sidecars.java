package io.sluice.internal.datasets.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.StorageException;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.Draft;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The files beside an output. One of such a name is touched only if a write made it. */
final class Sidecars {
    private static final int TELLING_BYTES = 16 << 10;

    private final Staging staging;
    private final List<DatasetLayout.Sidecar> all = new ArrayList<>();

    Sidecars(FileFactory factory) {
        staging = factory.staging();
        all.add(new DatasetLayout.Sidecar(Manifest.SIDECAR, Manifest::isSidecar, factory.writesManifest()));
        all.addAll(factory.layout().sidecars());
    }

    static void stageText(Staging staging, String name, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        Draft draft = staging.create(name);
        draft.write(bytes, 0, bytes.length);
        draft.seal();
    }

    boolean needsAny() {
        return all.stream().anyMatch(DatasetLayout.Sidecar::isNeeded);
    }

    /** Fails before any work is done if someone else's file has a name that this write needs. */
    void checkFree() throws IOException {
        for (DatasetLayout.Sidecar sidecar : all) {
            if (sidecar.isNeeded() && !isFree(sidecar)) {
                throw taken(sidecar);
            }
        }
    }

    /** Those that this write may replace, or delete as stale. */
    List<String> claim() throws IOException {
        List<String> claimed = new ArrayList<>();
        for (DatasetLayout.Sidecar sidecar : all) {
            if (isFree(sidecar)) {
                claimed.add(sidecar.suffix());
            } else if (sidecar.isNeeded()) {
                throw taken(sidecar);
            }
        }
        return claimed;
    }

    private boolean isFree(DatasetLayout.Sidecar sidecar) throws IOException {
        Optional<byte[]> start = staging.peek(sidecar.suffix(), TELLING_BYTES);
        return start.isEmpty() || sidecar.isOwn().test(start.get());
    }

    private StorageException taken(DatasetLayout.Sidecar sidecar) {
        return new StorageException(Messages.printable(staging.location() + sidecar.suffix())
                + " exists, and is not from an earlier write; move it away, or choose another output");
    }
}
