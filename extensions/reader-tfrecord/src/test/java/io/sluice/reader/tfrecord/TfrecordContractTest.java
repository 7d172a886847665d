package io.sluice.reader.tfrecord;

import io.sluice.testkit.ReaderContract;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

class TfrecordContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "tfrecords";
    }

    /** Its first row has every feature, since under a cap only the rows that are read count. */
    @Override
    protected Path writeSample(Path folder) throws IOException {
        for (int part = 0; part < 3; part++) {
            ByteArrayOutputStream records = new ByteArrayOutputStream();
            for (int row = 0; row < 7; row++) {
                records.write(Fixtures.example("n", 3, 8, part, 8, row));
            }
            Files.write(folder.resolve("a.tfrecord-0000" + part + "-of-00003"), records.toByteArray());
        }
        return folder;
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
