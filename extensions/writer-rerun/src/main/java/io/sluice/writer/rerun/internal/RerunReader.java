package io.sluice.writer.rerun.internal;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.writer.rerun.RerunOptions;
import java.util.List;

/** Claims recordings, which hold chunks and no table, to say how they are read. */
public final class RerunReader extends AbstractReader {
    public RerunReader() {
        super("rerun", "Rerun recordings, for the chunks command and Chunks.read", List.of(".rrd"));
    }

    @Override
    public List<Option<?>> options() {
        return ownOptions();
    }

    static List<Option<?>> ownOptions() {
        return List.of(RerunOptions.RECORDING, RerunOptions.ALLOW_TRUNCATED);
    }

    @Override
    public Source open(ReadRequest request) {
        throw new OptionException(
                "a Rerun recording holds chunks, not one table; print it with `sluice chunks FILE.rrd`,"
                        + " add `-o FOLDER` for Parquet, or call Chunks.read");
    }
}
