package io.sluice.reader.tfrecord.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Reads the folders that TensorFlow Datasets prepares, a row for each example or RLDS episode. */
public final class TfdsReader extends AbstractReader {
    public TfdsReader() {
        super("tfds", "Prepared TensorFlow Datasets folders, RLDS episodes included", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                TfdsOptions.SPLIT,
                TfdsOptions.TABLE,
                TfdsOptions.DATA_DIR,
                TfdsOptions.CONFIG,
                TfdsOptions.EXAMPLES_PER_SHARD,
                TfdsOptions.DECODE_IMAGES,
                TfdsOptions.AS_SUPERVISED,
                TfdsOptions.STRINGS_AS_BYTES,
                TfdsOptions.VIDEOS,
                TfdsOptions.FPS,
                refused("download"),
                refused("readConfig"),
                refused("decoders"),
                refused("shuffleFiles"));
    }

    private static Option<String> refused(String name) {
        return Option.text(name, "Refused, since only Python's TFDS can do this.")
                .requiring(
                        value -> false,
                        "no such setting, which needs Python's TFDS; prepare the dataset there first, then read its folder");
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        if (isPrepared(storage, folder)) {
            return true;
        }
        // As plain TFRecord, its splits would be read as one. Of several versions, none is picked unasked.
        List<Storage.Entry> versions = !storage.canList()
                ? List.of()
                : storage.list(folder.location()).stream()
                        .filter(entry -> entry.isFolder()
                                && DatasetFolder.VERSION.matcher(entry.name()).matches())
                        .toList();
        return versions.size() == 1 && isPrepared(storage, versions.get(0));
    }

    /** Hugging Face's saved datasets have a dataset_info.json too. */
    private static boolean isPrepared(Storage storage, Storage.Entry folder) throws IOException {
        return storage.stat(folder.child(DatasetFolder.FEATURES)).isPresent()
                && storage.stat(folder.child(DatasetFolder.INFO)).isPresent();
    }

    @Override
    public Source open(ReadRequest request) {
        if (!request.settings().get(TfdsOptions.TABLE)) {
            return Source.ofDatasets(request, TfdsDataset.of(request));
        }
        if (request.settings().find(TfdsOptions.VIDEOS).isPresent()) {
            throw new OptionException(
                    "table and videos exclude each other, since a step's row has its own pictures; give one");
        }
        return Source.ofDatasets(
                request, TfdsDataset.of(request).stream().map(StepTable::new).toList());
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) {
        request.inputs().forEach(input -> trees.accept(Descriptions.ofDataset(input, request)));
    }
}
