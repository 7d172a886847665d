package io.sluice.reader.tfrecord;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class TfrecordStatedContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "tfrecords";
    }

    @Override
    protected List<Setting> settings() {
        return List.of(TfrecordOptions.features("id=int64", "name=string", "tokens=int64[]", "weight=float32:1"));
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        return Files.copy(Fixtures.FOLDER.resolve("examples.tfrecord.zlib"), folder.resolve("a.tfrec.zlib"));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
