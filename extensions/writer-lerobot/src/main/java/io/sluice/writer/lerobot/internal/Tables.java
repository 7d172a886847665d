package io.sluice.writer.lerobot.internal;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.StagedDataset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The numbered Parquet files of one folder of a dataset. */
final class Tables {
    /** It is read once, by this write. */
    static final List<Setting> PROVISIONAL = List.of(Setting.of("compression", "snappy"));

    private final StagedDataset dataset;
    private final String folder;
    private final long mostBytes;
    private final List<Setting> settings;
    private final List<EncodedFile> finished = new ArrayList<>();
    private StagedDataset.@Nullable Member open;

    Tables(StagedDataset dataset, String folder, long mostBytes, List<Setting> settings) {
        this.dataset = dataset;
        this.folder = folder;
        this.mostBytes = mostBytes;
        this.settings = settings;
    }

    /** Ends the file if it is full. Returns the number of the one that the next rows go to. */
    int roll() throws IOException {
        if (open != null && open.size() >= mostBytes) {
            finished.add(open.finish());
            open = null;
        }
        return finished.size();
    }

    void write(Block rows) throws IOException {
        if (open == null) {
            open = dataset.create(Layout.tableFile(folder, finished.size()), "parquet", rows.schema(), settings);
        }
        open.write(rows);
    }

    @CanIgnoreReturnValue
    List<EncodedFile> finish() throws IOException {
        if (open != null) {
            finished.add(open.finish());
            open = null;
        }
        return finished;
    }
}
