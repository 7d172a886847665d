package io.sluice.reader.hf.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.reader.hf.HfOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.Location;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import io.sluice.support.http.Web;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;

/** Reads a split of a Hugging Face dataset, as the {@code datasets} library finds and types it. */
public final class HfReader extends AbstractReader {
    public HfReader() {
        super("hf", "A dataset on the Hugging Face Hub, named ORG/NAME, a clone of one, or a saved one", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                HfOptions.CONFIG,
                HfOptions.SPLIT,
                HfOptions.TIMEOUT,
                HfOptions.SPLIT_ROW_GROUPS,
                HfOptions.USE_CONVERSION,
                HfOptions.VIEWER_ENDPOINT);
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return SavedDataset.isIn(storage, folder);
    }

    private static Map<String, String> storageOptionsOf(Settings settings) {
        Map<String, String> options = new HashMap<>(settings.get(ReadOptions.STORAGE_OPTIONS));
        settings.find(HfOptions.TIMEOUT).ifPresent(seconds -> options.put("timeout", seconds.toString()));
        return options;
    }

    private static SplitFinder finderOf(String input, ReadRequest request) {
        Settings settings = request.settings();
        Map<String, String> storageOptions = storageOptionsOf(settings);
        // The request's own storages know the commit and the files that they have seen.
        Function<String, Location> locations = storageOptions.equals(settings.get(ReadOptions.STORAGE_OPTIONS))
                ? request::location
                : address -> Location.of(address, storageOptions);
        return new SplitFinder(Repository.find(input, locations), settings, Web.of(storageOptions));
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) throws IOException {
        for (String input : request.inputs()) {
            trees.accept(DatasetDescription.of(input, finderOf(input, request)));
        }
    }

    @Override
    public Source open(ReadRequest request) throws IOException {
        List<SplitReader> splits = new ArrayList<>();
        for (String input : request.inputs()) {
            splits.add(finderOf(input, request).find());
        }
        if (!splits.stream().allMatch(splits.get(0)::readsLike)) {
            throw new OptionException("the datasets differ in their formats, features or options; read them apart");
        }
        return splits.get(0)
                .withFiles(
                        splits.stream().flatMap(split -> split.files().stream()).toList())
                .open(request, ReadOptions.storageOptions(storageOptionsOf(request.settings())));
    }
}
