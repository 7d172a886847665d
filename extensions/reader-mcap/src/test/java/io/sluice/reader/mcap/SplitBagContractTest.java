package io.sluice.reader.mcap;

import io.sluice.Setting;
import io.sluice.testkit.ReaderContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;

class SplitBagContractTest extends ReaderContract {
    @Override
    protected String reader() {
        return "mcap";
    }

    @Override
    protected Path writeSample(Path folder) throws IOException {
        Path bag = Files.createDirectory(folder.resolve("run"));
        for (int file = 0; file < 3; file++) {
            Tape tape = new Tape();
            for (int n = 9 * file; n < 9 * file + 9; n++) {
                tape.json("/n", n / 2 * 1000 + n % 2, n);
            }
            tape.saveAs(bag.resolve("run_" + file + ".mcap"));
        }
        Files.writeString(
                bag.resolve("metadata.yaml"),
                "rosbag2_bagfile_information: {relative_file_paths: [run_0.mcap, run_1.mcap, run_2.mcap]}");
        return bag;
    }

    @Override
    protected List<Setting> settings() {
        return List.of(McapOptions.splitAtGaps(Duration.ofMillis(500)));
    }

    @Override
    protected boolean statesMemory() {
        return true;
    }
}
