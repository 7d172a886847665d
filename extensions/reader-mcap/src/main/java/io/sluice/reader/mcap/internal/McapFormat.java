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
import java.util.ArrayList;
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

    private final Wishes wishes;

    /** By the location of their first files, which are all that core hands over. */
    private final Map<String, Bag> bags;

    /** Making one can take a pass over its file. */
    private transient @Nullable Cache<String, Layout> layouts;

    McapFormat(Wishes wishes, Map<String, Bag> bags) {
        this.bags = bags;
        this.wishes = wishes;
    }

    private synchronized Cache<String, Layout> layouts() {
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
        List<Input> files = new ArrayList<>(bagOf(first).files());
        files.set(0, first);
        return new Splits(files);
    }

    private Layout layoutOf(Input file) throws IOException {
        Layout layout = layouts().getIfPresent(file.location());
        if (layout == null) {
            try (Splits files = open(file)) {
                layout = new Layout(bagOf(file), files, wishes);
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
        Layout layout = layoutOf(file);
        if (!wishes.splits() || wishes.rowCap() == 1) {
            return OptionalLong.of(1);
        }
        try (Splits files = open(file)) {
            return OptionalLong.of(Iterators.size(layout.episodes(files, unused -> {})));
        }
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        Layout layout = layoutOf(part.file());
        return new Episodes(layout, open(part.file()));
    }

    /** Gathers each episode's messages in turn, and lets other threads decode them. */
    private static final class Episodes extends SplitStream {
        private final Layout layout;
        private final Splits files;
        private final Set<String> warnings;
        private final Iterator<List<Message>> rest;
        private long index;

        Episodes(Layout layout, Splits files) {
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
            ArrayDeque<List<Message>> undecoded = new ArrayDeque<>(List.of(rest.next()));
            Set<String> own = new LinkedHashSet<>(warnings);
            long number = index++;
            warnings.clear();
            return context -> {
                Block row =
                        undecoded.isEmpty() ? null : new Episode(layout, undecoded.remove(), own::add).toBlock(number);
                own.forEach(context::warn);
                own.clear();
                return row;
            };
        }

        @Override
        protected void release() throws IOException {
            files.close();
        }
    }
}
