package io.sluice.reader.mcap.internal;

import io.sluice.Option;
import io.sluice.reader.mcap.McapOptions;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.bag.BagFinder;
import io.sluice.reader.mcap.internal.bag.BagMetadata;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads MCAP recordings, a row for each episode. */
public final class McapReader extends AbstractReader {
    public McapReader() {
        super("mcap", "MCAP recordings of ROS, protobuf or JSON messages, a row for each episode", List.of(".mcap"));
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
                McapOptions.STREAM_EPISODES,
                McapOptions.ASSUME_LOG_TIME_ORDER);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Recording.isSignedIn(file.head(Long.BYTES)) || BagMetadata.is(file) ? Recognition.YES : Recognition.NO;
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
