package io.sluice.writer.rerun.internal;

import io.sluice.Flow;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.lens.ChunkFormat;
import io.sluice.spi.Messages;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.support.bytes.Suffixes;
import io.sluice.writer.rerun.RerunOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes Rerun recordings, from the rows of a pipeline or from chunks, and reads them as chunks. */
public final class RerunWriter implements ChunkFormat {
    @Override
    public String name() {
        return "rerun";
    }

    @Override
    public String description() {
        return "A recording for Rerun's viewer, of a table, episodes or a bag";
    }

    @Override
    public List<String> extensions() {
        return List.of(".rrd");
    }

    @Override
    public List<Option<?>> options() {
        return List.of(RerunOptions.TIME_COLUMN, RerunOptions.APPLICATION_ID, RerunOptions.RECORDING_ID);
    }

    /** A bag's episode must fit in memory, and its table streams. */
    @Override
    public Map<String, List<Setting>> preferredForms() {
        return Map.of("mcap", List.of(Setting.of("table", "true")));
    }

    @Override
    public Set<Need> prepare(String output, Settings settings) {
        if (output.endsWith("/") || settings.get(WriteOptions.FOLDER)) {
            throw new OptionException("a Rerun recording is one file, not a folder; name one such as run.rrd");
        }
        Suffixes.misnamed(output, "a Rerun recording", extensions()).ifPresent(why -> {
            throw new OptionException(Messages.quote(Messages.location(output)) + " " + why);
        });
        return Set.of();
    }

    @Override
    public Sink open(WriteRequest request) throws IOException {
        return TableSink.open(request);
    }

    @Override
    public WriteResult write(Flow<Chunk> chunks, String output, List<Setting> given, RunListener listener) {
        Settings settings = settingsOf(given);
        var unused = prepare(output, settings);
        if (settings.find(RerunOptions.TIME_COLUMN).isPresent()) {
            throw new OptionException("chunks have their timelines already; leave timeColumn out");
        }
        return ChunkFiles.write(chunks, output, settings, listener);
    }

    @Override
    public Flow<Chunk> read(String location, List<Setting> settings, RunListener listener) {
        return ChunkFiles.read(location, settings, listener);
    }
}
