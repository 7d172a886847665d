package io.sluice.reader.lerobot.internal;

import com.google.common.collect.ImmutableSetMultimap;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.data.Block;
import io.sluice.data.FixedColumn;
import io.sluice.data.Type;
import io.sluice.spi.Location;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds which files hold each episode by looking into all of them, for a dataset whose metadata is stale. */
final class FrameSearch {
    private FrameSearch() {}

    static ImmutableSetMultimap<Long, String> byEpisode(Dataset dataset) {
        SetMultimap<Long, String> files = LinkedHashMultimap.create();
        for (String file : all(dataset)) {
            Pipeline frames = dataset.root().read(List.of(file));
            if (frames.schema().indexOf(Frames.EPISODE_INDEX) < 0) {
                continue;
            }
            try (Cursor<Block> blocks = frames.select(Frames.EPISODE_INDEX).blocks()) {
                blocks.forEachRemaining(block -> {
                    FixedColumn indexes = (FixedColumn) block.column(0).cast(Type.INT64);
                    IntStream.range(0, indexes.size())
                            .filter(row -> !indexes.isNull(row))
                            .forEach(row -> files.put(indexes.getLong(row), file));
                });
            }
        }
        return ImmutableSetMultimap.copyOf(files);
    }

    /** The folder of all data files, if there is one that can be listed. */
    static Optional<Location> folderOf(Dataset dataset) {
        return Optional.of(dataset.info().dataPath().replaceFirst("(?s)/?[^/{]*(\\{.*)?$", ""))
                .filter(folder -> !folder.isEmpty() && dataset.root().location().canList())
                .map(dataset.root()::resolve);
    }

    /** A web server lists nothing, so there they are the files that any episode names. */
    static List<String> all(Dataset dataset) {
        return folderOf(dataset)
                .map(Metadata::parquetBelow)
                .orElseGet(() -> dataset.episodes().stream()
                        .map(Episode::dataFile)
                        .distinct()
                        .filter(dataset::has)
                        .toList());
    }
}
