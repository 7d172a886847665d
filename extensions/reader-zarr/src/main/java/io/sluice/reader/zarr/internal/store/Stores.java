package io.sluice.reader.zarr.internal.store;

import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Storage;
import io.sluice.support.bytes.Wildcards;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds the stores that the inputs name. */
public final class Stores {
    /** One of these is at the root of every store. */
    static final List<String> ROOT_KEYS = List.of("zarr.json", ".zgroup", ".zarray");

    private static final Pattern ZIP_ADDRESS = Pattern.compile("(?i)[^?#]*\\.zip([?#].*)?");
    private static final Pattern STORE_NAME = Pattern.compile("(?i)[^._].*\\.zarr(\\.zip)?");

    private final Limits limits;
    private final Map<String, Store> byIdentity = new LinkedHashMap<>();

    private Stores(Limits limits) {
        this.limits = limits;
    }

    /** The stores in order, each once. */
    public static List<Store> of(ReadRequest request) {
        Stores stores = new Stores(request.limits());
        request.inputs().forEach(input -> stores.expand(request.location(input)));
        return List.copyOf(stores.byIdentity.values());
    }

    public static boolean isStore(Storage storage, Storage.Entry folder) throws IOException {
        for (String key : ROOT_KEYS) {
            if (storage.stat(folder.child(key)).isPresent()) {
                return true;
            }
        }
        return false;
    }

    public static boolean isZippedStore(Input file) throws IOException {
        if (file.size() < 0) {
            return false;
        }
        try (RandomAccess open = file.openRandom()) {
            return ZipStore.isIn(open);
        } catch (DataException notWhole) {
            return false;
        }
    }

    private void expand(Location input) {
        if (!input.canList() && !ZIP_ADDRESS.matcher(input.address()).matches()) {
            Location folder = input.at(CharMatcher.is('/').trimTrailingFrom(input.address()));
            byIdentity.putIfAbsent(folder.address(), new FolderStore(folder));
            return;
        }
        boolean isGlob = input.canList()
                && Wildcards.first(input.address()) >= 0
                && input.find().isEmpty();
        List<Location> found = isGlob ? new FolderGlob().matches(input) : storesAt(input.require());
        if (found.isEmpty()) {
            throw new StorageException(input + ": no store matches");
        }
        for (Location store : found) {
            byIdentity.computeIfAbsent(
                    store.entry().identity(),
                    unused -> store.isFolder() ? new FolderStore(store) : new ZipStore(store, limits));
        }
    }

    /** A folder that is no store itself stands for the stores in it. */
    private static List<Location> storesAt(Location place) {
        if (!place.isFolder()
                || ROOT_KEYS.stream().anyMatch(key -> place.child(key).find().isPresent())) {
            return List.of(place);
        }
        List<Location> inside = place.list().stream()
                .filter(child -> STORE_NAME.matcher(child.name()).matches())
                .toList();
        return inside.isEmpty() ? List.of(place) : inside;
    }
}
