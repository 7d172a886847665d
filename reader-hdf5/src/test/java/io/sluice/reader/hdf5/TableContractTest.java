package io.sluice.reader.hdf5;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.nio.file.Path;
import java.util.List;

class TableContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "hdf5";
    }

    @Override
    protected List<Setting> settings() {
        return List.of(
                Hdf5Options.groups("/data/*"),
                Hdf5Options.datasets("actions", "obs/image", "task"),
                Hdf5Options.attrs("steps"),
                Hdf5Options.groupPathColumn("demo"),
                Hdf5Options.table());
    }

    @Override
    protected Path writeSample(Path folder) {
        return Fixtures.unpack("demos-earliest", folder);
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
