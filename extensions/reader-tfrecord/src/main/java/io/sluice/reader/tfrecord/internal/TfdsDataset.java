package io.sluice.reader.tfrecord.internal;

import com.google.common.collect.Iterables;
import com.google.common.math.LongMath;
import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.tfrecord.TfdsOptions;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.SplitStream;
import io.sluice.spi.UnitDataset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chosen examples of one dataset. Each is a unit. */
final class TfdsDataset implements UnitDataset {
    private static final long serialVersionUID = 1;

    private final Location location;
    private final DictFeature columns;
    private final List<FileInstruction> files;

    /** Where the examples of each file end. */
    private final long[] ends;

    private final long exampleBytes;
    private final long examplesPerShard;
    private final Projection projection;
    private final Limits limits;
    private final boolean skipsBadRows;

    private TfdsDataset(DatasetFolder folder, ReadRequest request) {
        Settings settings = request.settings();
        location = folder.location();
        columns = DatasetColumns.of(folder, request);
        files = new Splits(folder)
                .select(settings.get(TfdsOptions.SPLIT)).stream()
                        .filter(file -> file.size() > 0)
                        .toList();
        ends = files.stream().mapToLong(FileInstruction::size).toArray();
        Arrays.parallelPrefix(ends, Long::sum);
        long bytes = files.stream()
                .mapToLong(file -> file.size() * file.exampleBytes())
                .sum();
        exampleBytes = Math.max(1, bytes / Math.max(1, FileInstruction.totalSize(files)));
        examplesPerShard = settings.get(TfdsOptions.EXAMPLES_PER_SHARD);
        // The columns of a table are not those of its episodes.
        projection = settings.get(TfdsOptions.TABLE) ? Projection.ALL : request.projection();
        limits = request.limits();
        skipsBadRows = settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
    }

    /** Each input's dataset, once. Their features must be equal, since a label's number means nothing without them. */
    static List<TfdsDataset> of(ReadRequest request) {
        Map<Location, TfdsDataset> datasets = new LinkedHashMap<>();
        for (String input : request.inputs()) {
            DatasetFolder folder = DatasetFolder.find(input, request);
            TfdsDataset first = Iterables.getFirst(datasets.values(), null);
            if (first != null && !DatasetColumns.of(folder, request).equals(first.columns)) {
                throw new DataException(folder.placeOf(DatasetFolder.FEATURES) + ": its features are not those of "
                        + first.location.child(DatasetFolder.FEATURES) + "; read the datasets apart");
            }
            datasets.computeIfAbsent(folder.location(), unused -> new TfdsDataset(folder, request));
        }
        return List.copyOf(datasets.values());
    }

    @Override
    public Location location() {
        return location;
    }

    @Override
    public Schema schema() {
        return Schema.of(columns.fields());
    }

    @Override
    public long unitCount() {
        return ends.length == 0 ? 0 : ends[ends.length - 1];
    }

    @Override
    public long bytes(long from, long to) {
        return LongMath.saturatedMultiply(to - from, exampleBytes);
    }

    @Override
    public long unitsPerShard() {
        return examplesPerShard;
    }

    @Override
    public OptionalLong rowCount() {
        return skipsBadRows ? OptionalLong.empty() : OptionalLong.of(unitCount());
    }

    @Override
    public String fingerprint() {
        return (location.canList() ? location : location.child(DatasetFolder.INFO)).fingerprint();
    }

    /** A file can only be read from its start, so one stream takes all that is wanted of it, and hands out runs of records. */
    @Override
    public long splitPoint(long from, long limit) {
        int found = Arrays.binarySearch(ends, from);
        return Math.min(limit, ends[found >= 0 ? found + 1 : -found - 1]);
    }

    @Override
    public BlockStream read(long from, long to) {
        Schema schema = schema();
        return read(
                from,
                to,
                columns,
                (file, examples) -> new Block(schema, examples.rows(), decode(examples, columns, schema)));
    }

    DictFeature features() {
        return columns;
    }

    boolean skipsBadRows() {
        return skipsBadRows;
    }

    /** Any arrangement of its features, with a last column, without a name, of the examples' numbers. */
    BlockStream readNumbered(long from, long to, DictFeature features) {
        Schema schema = Schema.of(Stream.concat(features.fields().stream(), Stream.of(Field.of("", Type.INT64)))
                .toList());
        return read(from, to, features, (file, examples) -> {
            List<Column> values = decode(examples, features, schema);
            ColumnBuilder numbers = ColumnBuilder.of(Type.INT64);
            IntStream.range(0, examples.rows())
                    .forEach(row -> numbers.addLong(file.before() + examples.placeInFile(row)));
            values.add(numbers.build());
            return new Block(schema, examples.rows(), values);
        });
    }

    private BlockStream read(
            long from, long to, DictFeature features, BiFunction<FileInstruction, Examples, Block> decoder) {
        Iterator<FileInstruction> rest = FileInstruction.slice(files, from, to).iterator();
        return new SplitStream() {
            @Override
            public @Nullable BlockStream trySplit() {
                if (!rest.hasNext()) {
                    return null;
                }
                FileInstruction file = rest.next();
                return InstructionStream.open(
                        file, limits, features.expands(), (examples, context) -> decoder.apply(file, examples));
            }

            @Override
            public long memoryBytes() {
                return RecordReader.BUFFER_BYTES;
            }
        };
    }

    private List<Column> decode(Examples examples, DictFeature features, Schema schema) {
        int rows = examples.rows();
        List<Column> values = new ArrayList<>();
        features.members()
                .forEach((name, feature) -> values.add(
                        projection.within(name).isEmpty()
                                ? Column.nulls(schema.field(name).type(), rows)
                                : feature.read(examples).items()));
        return values;
    }
}
