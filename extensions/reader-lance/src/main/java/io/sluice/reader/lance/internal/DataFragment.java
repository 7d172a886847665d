package io.sluice.reader.lance.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Ints;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.lance.Fragment;
import org.lance.fragment.DataFile;

/**
 * What the manifest says of one fragment.
 *
 * @param rows without the deleted ones
 */
record DataFragment(int id, long rows, long bytes, List<DataFile> files) implements Serializable {
    private static final byte[] MAGIC = "LANC".getBytes(UTF_8);

    static DataFragment of(Fragment fragment, Location root) {
        List<DataFile> files = List.copyOf(fragment.metadata().getFiles());
        long bytes = 0;
        for (DataFile file : files) {
            Long stated = file.getFileSizeBytes();
            bytes += stated != null && stated > 0
                    ? stated
                    : DatasetFolders.dataFile(root, file)
                            .find()
                            .map(found -> found.entry().size())
                            .orElse(0L);
        }
        return new DataFragment(fragment.getId(), fragment.countRows(), bytes, files);
    }

    /** The file that holds a field, if any does. */
    Optional<DataFile> fileOf(int fieldId) {
        return files.stream()
                .filter(file -> Ints.contains(file.getFields(), fieldId))
                .findFirst();
    }

    String place(Location root) {
        return files.size() == 1 ? DatasetFolders.dataFile(root, files.get(0)).toString() : root + ", fragment " + id;
    }

    /** Finds a missing or cut file before the native code meets it. Files in other folders are left to Lance. */
    void checkFiles(Location root) {
        for (DataFile file : files) {
            if (file.getBaseId().isEmpty()) {
                checkEnd(DatasetFolders.dataFile(root, file));
            }
        }
    }

    private static void checkEnd(Location location) {
        try (RandomAccess file = location.open()) {
            long size = file.size();
            if (size < MAGIC.length || !Arrays.equals(file.read(size - MAGIC.length, MAGIC.length), MAGIC)) {
                throw new DataException(
                                "it ends at byte " + size + " without Lance's footer, so it is cut; copy it again")
                        .at(location.toString());
            }
        } catch (IOException e) {
            throw new StorageException(location.toString(), e);
        }
    }
}
