package io.sluice.reader.lerobot.internal;

import io.sluice.Option;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;

/** Reads LeRobot datasets, a row for each episode. */
public final class LerobotReader extends AbstractReader {
    public LerobotReader() {
        super("lerobot", "LeRobot datasets (v3.0, v2.1 and v2.0), a row for each episode", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(LerobotOptions.EPISODES, LerobotOptions.SKIP_MALFORMED_ROWS);
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return storage.stat(folder.child(DatasetFiles.INFO)).isPresent();
    }

    @Override
    public Source open(ReadRequest request) {
        return Source.ofDatasets(request, Episodes.of(request));
    }
}
