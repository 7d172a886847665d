package io.sluice.reader.hdf5.internal;

import io.sluice.Option;
import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.reader.hdf5.internal.file.Hdf5File;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.List;

/** Reads HDF5 files. */
public final class Hdf5Reader extends AbstractReader {
    private static final int SIGNATURE_SEARCH_BYTES = 4200;

    public Hdf5Reader() {
        super("hdf5", "HDF5 files, a row for each group or timestep", List.of(".h5", ".hdf5"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                Hdf5Options.GROUPS,
                Hdf5Options.DATASETS,
                Hdf5Options.ATTRS,
                Hdf5Options.GROUP_PATH_COLUMN,
                Hdf5Options.MISSING_POLICY,
                Hdf5Options.TABLE,
                Hdf5Options.CACHE_REMOTE_FILES);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Hdf5File.isSignedIn(file.head(SIGNATURE_SEARCH_BYTES)) ? Recognition.YES : Recognition.NO;
    }

    @Override
    public Source open(ReadRequest request) {
        Selection selection = Selection.of(request);
        return Source.ofFiles(request, new Hdf5Format(selection, request));
    }
}
