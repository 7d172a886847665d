package io.sluice.reader.hdf5.internal;

import io.sluice.reader.hdf5.internal.file.Dataset;
import io.sluice.reader.hdf5.internal.file.PictureDatatype;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Finds the columns of one file that hold pictures. The first group that has a value in a column decides for the rest. */
final class Pictures {
    private final Map<String, Boolean> decided = new HashMap<>();

    boolean has(String column) {
        return decided.getOrDefault(column, false);
    }

    /** The dataset with a picture for each cell, if its column is one of pictures. */
    Optional<Dataset> in(String column, Dataset dataset) {
        if (dataset.rows() == 0) {
            return Optional.empty();
        }
        return decided.computeIfAbsent(column, unused -> PictureDatatype.fills(dataset))
                ? PictureDatatype.cellsOf(dataset)
                : Optional.empty();
    }
}
