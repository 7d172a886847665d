package io.sluice.reader.hdf5;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.api.WritableGroup;
import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Its sample is written by jhdf. */
class GroupContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "hdf5";
    }

    @Override
    protected List<Setting> settings() {
        return List.of(Hdf5Options.groups("demo_*"));
    }

    @Override
    protected Path writeSample(Path folder) {
        Path path = folder.resolve("sample.h5");
        try (WritableHdfFile file = HdfFile.write(path)) {
            for (int demo = 0; demo < 12; demo++) {
                WritableGroup group = file.putGroup("demo_" + demo);
                group.putDataset("steps", IntStream.rangeClosed(0, demo).toArray());
                group.putDataset("pose", new double[][] {{demo, 0.5}});
            }
        }
        return path;
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
