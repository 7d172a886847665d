package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.collect.Iterators;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.reader.mcap.internal.bag.Bag;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.RowFilter;
import io.sluice.spi.SplitStream;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decodes one recording at a time. */
final class McapFormat implements FileFormat {
    private static final long serialVersionUID = 1;
    private static final int MOST_LAYOUTS = 32;

    private final McapSettings settings;

    /** By the location of their first files, which are all that core hands over. */
    private final Map<String, Bag> bags;

    /** Making one can take a pass over its file. */
    private transient @Nullable Cache<String, RecordingSchema> layouts;

    McapFormat(McapSettings settings, Map<String, Bag> bags) {
        this.bags = bags;
        this.settings = settings;
    }

    private synchronized Cache<String, RecordingSchema> layouts() {
        if (layouts == null) {
            layouts = CacheBuilder.newBuilder()
                    .concurrencyLevel(1)
                    .maximumSize(MOST_LAYOUTS)
                    .build();
        }
        return layouts;
    }

    private Bag bagOf(Input first) {
        return requireNonNull(bags.get(first.location()));
    }

    /** Core's own copy of the first file counts the bytes that are read. */
    private Splits open(Input first) {
        return bagOf(first).open(first);
    }

    private RecordingSchema layoutOf(Input file) throws IOException {
        RecordingSchema layout = layouts().getIfPresent(file.location());
        if (layout == null) {
            try (Splits files = open(file)) {
                layout = new RecordingSchema(bagOf(file), files, settings);
            }
            Input first = bags.values().iterator().next().first();
            if (!layout.names.isEmpty() && !first.location().equals(file.location())) {
                layout.adoptNames(layoutOf(first));
            }
            layouts().put(file.location(), layout);
        }
        return layout;
    }

    @Override
    public Schema schema(Input file) throws IOException {
        return layoutOf(file).schema();
    }

    @Override
    public OptionalLong rowCount(Input file) throws IOException {
        RecordingSchema layout = layoutOf(file);
        if (settings.isTable()) {
            return OptionalLong.empty();
        }
        if (!settings.splits() || settings.rowCap() == 1) {
            return OptionalLong.of(1);
        }
        try (Splits files = open(file)) {
            return OptionalLong.of(Iterators.size(layout.episodes(files, unused -> {})));
        }
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        RecordingSchema layout = layoutOf(part.file());
        Splits files = open(part.file());
        return settings.isTable() ? new FrameStream(layout, files) : new Episodes(layout, files);
    }

    /** Gathers each episode's messages in turn, and lets other threads decode them. */
    private static final class Episodes extends SplitStream {
        private final RecordingSchema layout;
        private final Splits files;
        private final Set<String> warnings;
        private final Iterator<Iterator<Message>> rest;
        private long index;

        Episodes(RecordingSchema layout, Splits files) {
            this.layout = layout;
            this.files = files;
            warnings = new LinkedHashSet<>(layout.warnings);
            rest = layout.episodes(files, warnings::add);
        }

        @Override
        public @Nullable BlockStream trySplit() {
            if (!rest.hasNext()) {
                return null;
            }
            ArrayDeque<List<Message>> undecoded =
                    new ArrayDeque<>(List.of(EpisodeSplitter.gather(rest.next(), layout.settings)));
            Set<String> own = new LinkedHashSet<>(warnings);
            long number = index++;
            warnings.clear();
            long bytes = undecoded.element().stream().mapToLong(Timed::bytesOf).sum();
            // The messages, their decoded values, and the row that is aligned from those.
            return BlockStream.taking(3 * bytes, context -> {
                Block row = undecoded.isEmpty()
                        ? null
                        : new Episode(layout, number, undecoded.remove(), own::add).toBlock();
                own.forEach(context::warn);
                own.clear();
                return row;
            });
        }

        @Override
        protected void release() throws IOException {
            files.close();
        }
    }
}
