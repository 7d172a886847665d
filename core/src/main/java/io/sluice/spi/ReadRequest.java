package io.sluice.spi;

import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Settings;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;

/**
 * What a user asked a reader for. Columns, filter, types and row cap are hints that let a reader do less: core applies
 * each of them to whatever the reader returns.
 *
 * <pre>{@code
 * String column = request.settings().get(COLUMN);
 * boolean isNeeded = !request.projection().within(column).isEmpty();
 * }</pre>
 *
 * <p>A request is not serializable, so a source keeps the values that it needs.
 */
public interface ReadRequest {
    /** The inputs as they were given. */
    List<String> inputs();

    /** The files that the inputs name, in order, each once. Listing happens on the first call. */
    List<Input> files();

    /** The files packed into shards, none of them cut, for a source that is not made by {@link Source#ofFiles}. */
    List<Shard> packFiles();

    /** Numbered units that cannot be cut, packed into shards as the user asked. Under a row cap there is one shard. */
    List<UnitRange> packUnits(long count, LongUnaryOperator bytesOfUnit);

    /** Opens other inputs with the reader of their format, and with this request's columns, row hint and {@link ReadOptions}. */
    Source forward(List<String> inputs, List<Setting> overrides);

    /** The same for inputs whose reader is known, whatever their names say. */
    default Source forward(String reader, List<String> inputs, List<Setting> overrides) {
        return forward(inputs, overrides);
    }

    /** The storage of a location, for files that go with the inputs. */
    Storage storage(String location);

    /** An input, or another path or URL, with this request's storage options. */
    default Location location(String pathOrUrl) {
        return Location.on(storage(pathOrUrl), pathOrUrl, settings().get(ReadOptions.STORAGE_OPTIONS));
    }

    /** The name of the column of paths, if the user wants one. Core adds it to the sources that it makes. */
    default Optional<String> pathColumn() {
        return settings().find(ReadOptions.FILE_PATH_COLUMN).filter(name -> !name.equals("none"));
    }

    /** The reader's own options, and those of {@link ReadOptions}. */
    Settings settings();

    /** The columns that are needed. A reader may leave out the rest. */
    Projection projection();

    /** Tells which runs of rows may be skipped. */
    RowFilter filter();

    /** The most rows that will be taken, if there is a cap. */
    OptionalLong rowHint();

    default Limits limits() {
        return Limits.of(settings());
    }
}
