package io.sluice.reader.lerobot.internal;

import io.sluice.Option;
import io.sluice.reader.lerobot.LerobotOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;

/** Reads LeRobot datasets, a row for each episode or frame. */
public final class LerobotReader extends AbstractReader {
    public LerobotReader() {
        super("lerobot", "LeRobot datasets (v3.0, v2.1 and v2.0), a row for each episode or frame", List.of());
    }

    @Override
    public List<Option<?>> options() {
        return List.of(LerobotOptions.EPISODES, LerobotOptions.TABLE, LerobotOptions.SKIP_MALFORMED_ROWS);
    }

    @Override
    public boolean recognizesFolder(Storage storage, Storage.Entry folder) throws IOException {
        return storage.stat(folder.child(DatasetFiles.INFO)).isPresent();
    }

    @Override
    public Source open(ReadRequest request) {
        return request.settings().get(LerobotOptions.TABLE)
                ? Source.ofDatasets(request, FrameTable.of(request))
                : Source.ofDatasets(request, Episodes.of(request, request.projection()));
    }

    @Override
    public void verify(ReadRequest request, Consumer<String> warnings) {
        DatasetCheck.run(request, warnings);
    }

    @Override
    public boolean verifiesValues() {
        return true;
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) {
        request.inputs().forEach(input -> trees.accept(DatasetDescription.of(input, request)));
    }
}
