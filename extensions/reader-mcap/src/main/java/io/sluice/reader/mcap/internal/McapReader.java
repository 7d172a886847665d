package io.sluice.reader.mcap.internal;

import io.sluice.Option;
import io.sluice.Settings;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.bag.BagFinder;
import io.sluice.reader.mcap.internal.bag.BagMetadata;
import io.sluice.reader.mcap.internal.file.Container;
import io.sluice.reader.mcap.internal.sqlite.Journal;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Reads MCAP recordings and the bags of ROS 1 and 2. */
public final class McapReader extends AbstractReader {
    public McapReader() {
        super(
                "mcap",
                "MCAP recordings and ROS bags, of ROS, protobuf or JSON messages",
                List.of(".mcap", ".bag", ".bag.active", ".db3"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                McapOptions.FIELDS,
                McapOptions.VIDEOS,
                McapOptions.TABLE,
                McapOptions.EPISODE_SPLITTING,
                McapOptions.BEFORE_FIRST_MARKER,
                McapOptions.JOIN_FILES,
                McapOptions.SYNC_PRIMARY,
                McapOptions.RATE,
                McapOptions.CLOCK,
                McapOptions.SYNC_METHOD,
                McapOptions.INCLUDE_SKEW,
                McapOptions.MAX_SKEW_MS,
                McapOptions.FPS,
                McapOptions.ALLOW_TRUNCATED,
                McapOptions.SKIP_UNKNOWN_FIELDS,
                McapOptions.MSG_PATH,
                McapOptions.STREAM_EPISODES,
                McapOptions.ASSUME_LOG_TIME_ORDER);
    }

    /** A glob of all a bag's files matches its journals too. */
    @Override
    public boolean recognizesName(String path) {
        return super.recognizesName(path) || Journal.isNamed(path);
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) throws IOException {
        new RecordingDescriber(request).describeAll(trees);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Container.of(file).isPresent() || BagMetadata.is(file) ? Recognition.YES : Recognition.NO;
    }

    @Override
    public Optional<AsFrames> asFrames(Settings given) {
        return given.isGiven(McapOptions.TABLE) && !given.get(McapOptions.TABLE)
                ? Optional.empty()
                : Optional.of(new AsFrames(List.of(McapOptions.TABLE.is(true)), "episode_index"));
    }

    @Override
    public Source open(ReadRequest request) throws IOException {
        McapSettings settings = McapSettings.of(request);
        Map<String, Bag> bags = new LinkedHashMap<>();
        BagFinder.find(request).forEach(bag -> bags.put(bag.first().location(), bag));
        return Source.ofFileGroups(
                request, bags.values().stream().map(Bag::files).toList(), new McapFormat(settings, bags));
    }
}
