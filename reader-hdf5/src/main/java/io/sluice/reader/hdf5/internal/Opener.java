package io.sluice.reader.hdf5.internal;

import io.sluice.reader.hdf5.Hdf5Options;
import io.sluice.reader.hdf5.internal.file.LinkedFiles;
import io.sluice.reader.hdf5.internal.file.Reach;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;

/**
 * Opens inputs, each with a way to the files that it links to.
 *
 * @param storages some place on each storage, by its scheme
 */
record Opener(Map<String, Location> storages, boolean downloads, boolean linksAnywhere, Limits limits)
        implements Serializable {
    static Opener of(ReadRequest request) {
        Map<String, Location> storages = new HashMap<>();
        request.files().stream()
                .filter(Opener::liesInAFolder)
                .forEach(file -> storages.computeIfAbsent(schemeOf(file), unused -> request.location(file.location())));
        return new Opener(
                storages,
                request.settings().get(Hdf5Options.CACHE_REMOTE_FILES),
                request.settings().get(Hdf5Options.LINK_ANYWHERE),
                request.limits());
    }

    private static boolean liesInAFolder(Input file) {
        return file.size() >= 0 && (isRemote(file) || new File(file.location()).isAbsolute());
    }

    private static String schemeOf(Input file) {
        return file.location().substring(0, Math.max(0, file.location().indexOf("://")));
    }

    private static boolean isRemote(Input file) {
        return !schemeOf(file).isEmpty();
    }

    boolean downloads(Input file) {
        return downloads && isRemote(file);
    }

    LinkedFiles open(Input file, boolean readsValues) throws IOException {
        Location storage = liesInAFolder(file) ? storages.get(schemeOf(file)) : null;
        Reach reach = new Reach(storage == null ? null : storage.at(file.location()), linksAnywhere);
        boolean isCompressed = file.size() >= 0 && !file.isSeekable();
        return new LinkedFiles(
                isCompressed || (readsValues && downloads(file)) ? RandomAccess.copyOf(file) : file.openRandom(),
                reach,
                limits);
    }
}
