package io.sluice.reader.lance;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.StorageException;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Fetches the bytes behind the {@code {path, offset, size}} values of a blob column. */
public final class LanceBlobs {
    private LanceBlobs() {}

    /**
     * The blob in one column of a row, or null if the row has none.
     *
     * @param settings {@link ReadOptions#STORAGE_OPTIONS} and {@link ReadOptions#MAX_CELL_BYTES}
     */
    public static byte @Nullable [] readBlob(Row row, String column, Setting... settings) {
        Type type = row.schema().field(column).type();
        if (!type.fields().stream().map(Field::name).toList().equals(List.of("path", "offset", "size"))) {
            throw new OptionException("the column " + Messages.quote(column) + " is not a Lance blob, but "
                    + Messages.printable(type.toString()));
        }
        Row blob = row.getRow(column);
        if (blob == null) {
            return null;
        }
        return readBlob(requireNonNull(blob.getString("path")), blob.getLong("offset"), blob.getLong("size"), settings);
    }

    /** The blob with these three values. It takes the same settings. */
    public static byte[] readBlob(String path, long offset, long size, Setting... settings) {
        Settings given = Settings.of(
                "readBlob", List.of(ReadOptions.STORAGE_OPTIONS, ReadOptions.MAX_CELL_BYTES), List.of(settings));
        Limits usual = Limits.DEFAULT;
        Limits limits = new Limits(
                usual.recordBytes(), given.get(ReadOptions.MAX_CELL_BYTES).intValue(), usual.depth(), usual.columns());
        Location location = Location.of(path, given.get(ReadOptions.STORAGE_OPTIONS));
        try (RandomAccess file = location.open()) {
            if (offset < 0 || size > file.size() - offset) {
                throw new DataException("a blob of " + size + " bytes at byte " + offset
                        + " lies outside the file; read the dataset again");
            }
            return file.read(offset, limits.checkCell(size, "a blob"));
        } catch (DataException e) {
            throw e.at(location.toString());
        } catch (IOException e) {
            throw new StorageException(path, e);
        }
    }
}
