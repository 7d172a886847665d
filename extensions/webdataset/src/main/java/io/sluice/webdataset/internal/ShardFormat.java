package io.sluice.webdataset.internal;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RowFilter;
import io.sluice.spi.SplitStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Reads one shard at a time: first its headers, for the columns, and then the members that are wanted. */
final class ShardFormat implements FileFormat {
    private static final long serialVersionUID = 1;

    private final ReadSettings settings;

    /** By location. Core asks for a file's schema more than once, and each answer takes a pass over it. */
    private final transient Map<String, ShardIndex> indexes = new ConcurrentHashMap<>();

    ShardFormat(ReadSettings settings) {
        this.settings = settings;
    }

    private Object readResolve() {
        return new ShardFormat(settings);
    }

    private ShardIndex indexOf(Input file) throws IOException {
        ShardIndex index = indexes.get(file.location());
        if (index == null) {
            index = ShardIndex.of(file, settings);
            indexes.put(file.location(), index);
        }
        return index;
    }

    @Override
    public Schema schema(Input file) throws IOException {
        return indexOf(file).schema();
    }

    @Override
    public OptionalLong rowCount(Input file) throws IOException {
        ShardIndex index = indexOf(file);
        return index.needsMerging(settings) ? OptionalLong.empty() : OptionalLong.of(index.runs());
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        Input file = part.file();
        ShardIndex index = indexOf(file);
        List<Field> fields = settings.projection().prune(index.schema().fields()).stream()
                .map(wanted -> index.schema().field(wanted.name()))
                .toList();
        Schema schema = Schema.of(fields);
        Set<String> loaded = Set.copyOf(schema.names());
        if (index.needsMerging(settings)) {
            RandomAccess bytes = file.isSeekable() ? file.openRandom() : RandomAccess.copyOf(file);
            return new SampleStream(index, schema, new MergedSamples(bytes, settings, loaded), bytes);
        }
        if (file.isSeekable()) {
            return new Pieces(index, schema, loaded, file.openRandom());
        }
        InputStream in = file.open();
        return new SampleStream(
                index, schema, new Samples(new TarMembers(in, 0, Long.MAX_VALUE), settings, loaded)::next, in);
    }

    /** An uncompressed shard, each piece of which is read alone. */
    private final class Pieces extends SplitStream {
        private final ShardIndex index;
        private final Schema schema;
        private final Set<String> loaded;
        private final RandomAccess file;
        private int next;

        Pieces(ShardIndex index, Schema schema, Set<String> loaded, RandomAccess file) {
            this.index = index;
            this.schema = schema;
            this.loaded = loaded;
            this.file = file;
        }

        @Override
        public @Nullable BlockStream trySplit() throws IOException {
            if (next == index.pieces().size()) {
                return null;
            }
            long start = index.pieces().get(next++);
            long end = next < index.pieces().size() ? index.pieces().get(next) : file.size();
            Samples samples = new Samples(new TarMembers(FileStream.of(file, start), start, end), settings, loaded);
            boolean readsAll = schema.size() == index.schema().size();
            RandomAccess.Promise ahead =
                    file.willRead(readsAll ? List.of(new RandomAccess.Range(start, end)) : List.of());
            return new SampleStream(index, schema, samples::next, ahead::drop);
        }

        @Override
        protected void release() throws IOException {
            file.close();
        }
    }
}
