package io.sluice.writer.lerobot.internal;

import com.google.common.collect.ImmutableList;
import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.RobotOptions;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.episodes.EpisodeOptions;
import io.sluice.spi.Sink;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import io.sluice.writer.lerobot.VideoOptions;
import java.io.IOException;
import java.util.List;
import java.util.Set;

/** Writes LeRobot datasets of version 3.0. */
public final class LerobotWriter implements Writer {
    @Override
    public String name() {
        return "lerobot";
    }

    @Override
    public String description() {
        return "LeRobot datasets, with cameras as video";
    }

    @Override
    public List<String> extensions() {
        return List.of();
    }

    @Override
    public List<Option<?>> options() {
        return ImmutableList.<Option<?>>builder()
                .addAll(VideoOptions.all())
                .addAll(EpisodeOptions.all())
                .addAll(LerobotWriteOptions.all())
                .build();
    }

    @Override
    public List<Option<?>> commonOptions() {
        return ImmutableList.<Option<?>>builder()
                .addAll(WriteOptions.all())
                .add(FileOptions.RESUME, FileOptions.SPLIT, FileOptions.SPLIT_SEED)
                .addAll(RobotOptions.all())
                .build();
    }

    @Override
    public Set<Need> prepare(String output, Settings settings) {
        if (settings.isGiven(EpisodeOptions.TRIM_PADDING) && !settings.isGiven(EpisodeOptions.TRIM_IDLE)) {
            throw new OptionException("trimPadding needs trimIdle, such as 0.001");
        }
        return Set.of(Need.FOLDER, Need.EPISODES, Need.SETTLED_TYPES);
    }

    @Override
    public void prepareParts(String output, Settings settings) {
        if (settings.get(FileOptions.RESUME)) {
            throw new OptionException("a cluster retries its own tasks, and does not resume; leave resume out");
        }
    }

    @Override
    public Sink open(WriteRequest request) throws IOException {
        return new LerobotSink(request);
    }
}
