package io.sluice.writer.lerobot.internal.camera;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.Column;
import io.sluice.episodes.Footage;
import java.util.zip.CRC32C;

/** Tells whether an episode's footage is what an earlier run was given, however it is parted. */
final class FootageDigest {
    private final CRC32C checksum = new CRC32C();
    private long frames;

    void add(Footage.Pictures pictures) {
        Column cells = pictures.cells();
        for (int row = 0; row < cells.size(); row++) {
            checksum.update(Cells.contentOf(cells, row));
        }
        frames += pictures.frames();
    }

    /** A file is known by its name, and the inputs' own digest covers what it holds. */
    void add(Footage.Clip clip) {
        checksum.update(clip.toString().getBytes(UTF_8));
        frames += clip.frames();
    }

    @Override
    public String toString() {
        return frames + "-" + Long.toHexString(checksum.getValue());
    }
}
