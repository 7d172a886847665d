package io.sluice.internal.datasets.sink;

import io.sluice.Setting;
import io.sluice.data.Schema;
import io.sluice.internal.storage.Storages;
import io.sluice.spi.Addition;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.util.List;

/** A request whose writer may look into the output folder, as appending must. */
public interface FolderRequest extends WriteRequest {
    /** With the output's storage options. */
    Storages storages();

    /** The columns of one file, as a reader gives them. */
    Schema schemaOf(String reader, String location, List<Setting> settings);

    long rowsOf(String reader, String location, List<Setting> settings);

    /** Where this request's files wait to be added. */
    Staging stage(Addition addition) throws IOException;
}
