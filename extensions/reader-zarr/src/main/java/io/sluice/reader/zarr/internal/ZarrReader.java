package io.sluice.reader.zarr.internal;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.reader.zarr.ZarrOptions;
import io.sluice.reader.zarr.internal.array.SharedWork;
import io.sluice.reader.zarr.internal.store.Store;
import io.sluice.reader.zarr.internal.store.Stores;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads Zarr stores. */
public final class ZarrReader extends AbstractReader {
    public ZarrReader() {
        super("zarr", "Zarr stores (v2 and v3) in folders or zips, whole or split into rows", List.of(".zarr"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                ZarrOptions.ARRAYS,
                ZarrOptions.ATTRS,
                ZarrOptions.ROW_ENDS,
                ZarrOptions.TABLE,
                ZarrOptions.SPLIT_LEADING_AXIS,
                ZarrOptions.LEADING_AXIS_ROW_SIZE,
                ZarrOptions.ROW_BATCH_SIZE,
                ZarrOptions.INDEX_COLUMN);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Stores.isZippedStore(file) ? Recognition.YES : Recognition.NO;
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return Stores.isStore(storage, folder);
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) {
        List<Store> stores = Stores.of(request);
        for (Store store : stores) {
            String input = stores.size() == 1
                    ? Messages.location(request.inputs().get(0))
                    : store.location().toString();
            trees.accept(StoreDescription.of(input, store, request.limits()));
        }
    }

    @Override
    public Optional<AsFrames> asFrames(Settings given) {
        return (given.isGiven(ZarrOptions.TABLE) && !given.get(ZarrOptions.TABLE))
                        || given.get(ZarrOptions.SPLIT_LEADING_AXIS)
                ? Optional.empty()
                : Optional.of(new AsFrames(List.of(ZarrOptions.TABLE.is(true)), "episode_index"));
    }

    @Override
    public Source open(ReadRequest request) {
        Selection selection = Selection.of(request.settings());
        SharedWork shared = new SharedWork();
        return Source.ofDatasets(
                request,
                Stores.of(request).stream()
                        .map(store -> new StoreTable(store, selection, request, shared))
                        .toList());
    }
}
