package io.sluice.reader.lance.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.reader.lance.LanceOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Location;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads Lance datasets. It touches no class of the binding, whose library is slow to load, until one is opened. */
public final class LanceReader extends AbstractReader {
    public LanceReader() {
        super("lance", "Lance datasets, at any version or tag", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(LanceOptions.VERSION, LanceOptions.COLUMNS);
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return storage.stat(folder.child(DatasetFolders.VERSIONS))
                .filter(Storage.Entry::isFolder)
                .isPresent();
    }

    @Override
    public Source open(ReadRequest request) {
        List<Location> roots = request.inputs().stream()
                .map(input -> DatasetFolders.find(input, request))
                .distinct()
                .toList();
        if (!ByteBuffer.class.getModule().isOpen("java.nio", LanceReader.class.getModule())) {
            throw new OptionException(
                    "Lance needs the JVM flag --add-opens=java.base/java.nio=ALL-UNNAMED; for the command, put it in JAVA_OPTS");
        }
        return Source.ofDatasets(
                request,
                roots.stream().map(root -> LanceDataset.open(root, request)).toList());
    }
}
