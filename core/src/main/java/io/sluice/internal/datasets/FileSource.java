package io.sluice.internal.datasets;

import io.sluice.DataException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.expr.Expr;
import io.sluice.internal.data.Conform;
import io.sluice.internal.spi.Pruner;
import io.sluice.internal.storage.StoredFile;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Cluster;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.InferringFormat;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import io.sluice.spi.RowFormat;
import io.sluice.spi.Shape;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The source behind {@link Source#ofFiles}: many files of one format, read as one table. */
public final class FileSource implements Source, Inference {
    private static final long serialVersionUID = 1;
    private static final int MOST_FILES_SAMPLED = 8;

    private final List<StoredFile> files;
    private final FileGroups groups;
    private final InferringFormat format;
    private final FolderColumns folders;
    private final ShardPlanner planner;
    private final Dtypes dtypes;
    private final @Nullable Expr filter;
    private final @Nullable PathColumn pathColumn;
    private final boolean skipsBadRows;
    private volatile @Nullable Shape settled;

    private FileSource(ReadRequest request, List<Input> firsts, FileGroups groups, InferringFormat format) {
        Settings settings = request.settings();
        this.format = format;
        this.groups = groups;
        files = firsts.stream().map(StoredFile.class::cast).toList();
        folders = new FolderColumns(files);
        planner = ShardPlanner.of(settings);
        dtypes = Dtypes.of(settings);
        filter = request instanceof Request own
                ? own.condition()
                : settings.find(ReadOptions.FILTER).orElse(null);
        pathColumn = PathColumn.of(request);
        skipsBadRows = settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
    }

    public static FileSource of(ReadRequest request, InferringFormat format) {
        if (request instanceof Request own) {
            ListedShards.check(own);
        }
        return new FileSource(request, request.files(), FileGroups.of(List.of()), format);
    }

    public static FileSource of(ReadRequest request, FileFormat format) {
        return of(request, declared(request, format));
    }

    public static FileSource of(ReadRequest request, RowFormat format) {
        return of(request, new NumberedRows(format, request.limits()));
    }

    public static FileSource of(ReadRequest request, List<List<Input>> groups, FileFormat format) {
        List<Input> firsts = groups.stream().map(group -> group.get(0)).toList();
        return new FileSource(request, firsts, FileGroups.of(groups), declared(request, format));
    }

    private static DeclaredFormat declared(ReadRequest request, FileFormat format) {
        return new DeclaredFormat(format, request.projection(), Dtypes.of(request.settings()), RowFilter.none(), 0);
    }

    @Override
    public <T> Optional<T> capability(Class<T> kind) {
        return kind == Inference.class ? Optional.of(kind.cast(this)) : Optional.empty();
    }

    @Override
    public Optional<String> fingerprint() {
        return Optional.of(Origins.ofFiles(wholeShard().parts().stream()));
    }

    @Override
    public Set<String> disputedKeysIn(Shape shape) {
        return shape instanceof DeclaredFormat.Declared declared ? declared.disputedKeys() : Set.of();
    }

    @Override
    public boolean hasPipe() {
        return files.stream().anyMatch(file -> file.size() < 0);
    }

    @Override
    public Shape emptyShape() {
        return format.emptyShape();
    }

    @Override
    public Optional<Shape> guess() {
        if (format instanceof DeclaredFormat) {
            return Optional.empty();
        }
        Shape guess = format.emptyShape();
        int count = Math.min(files.size(), MOST_FILES_SAMPLED);
        try {
            for (int i = 0; i < count; i++) {
                guess = guess.merge(
                        format.sample(files.get(count == 1 ? 0 : (int) ((files.size() - 1L) * i / (count - 1)))));
            }
        } catch (IOException | DataException e) {
            return Optional.empty(); // The survey meets the first fault, and says where.
        }
        return Optional.of(guess);
    }

    @Override
    public void settle(Shape shape) {
        settled = shape;
    }

    private Shape settledShape() {
        Shape shape = settled;
        if (shape == null) {
            shape = surveyAlone(wholeShard());
            settled = shape;
        }
        return shape;
    }

    @Override
    public Optional<Shape> surveyOn(Cluster cluster) {
        List<Shard> shards = format instanceof DeclaredFormat && files.size() == 1 ? List.of() : plan();
        if (shards.size() < 2) {
            return Optional.empty();
        }
        return cluster.run(shards.size(), number -> surveyAlone(shards.get(number))).stream()
                .reduce(Shape::merge);
    }

    private Shape surveyAlone(Shard shard) {
        EvidenceContext evidence = new EvidenceContext(format.emptyShape(), skipsBadRows);
        Meter meter = new Meter();
        return Failures.at(
                () -> "shard " + shard.id(),
                () -> evidence.of(each(groups.firstsIn(shard), meter, format::survey, null, file -> meter::count)));
    }

    @Override
    public Schema schema() {
        return schemaFor(settledShape());
    }

    /** The files' columns, then the folders' that no file has, then the path. */
    @Override
    public Schema schemaFor(Shape shape) {
        Schema stored = shape.schema();
        if (folders.names().isEmpty() && pathColumn == null) {
            return dtypes.applyTo(stored);
        }
        List<Field> fields = new ArrayList<>(stored.fields());
        for (Field field : folders.fields(stored.metadata(), disputedKeysIn(shape))) {
            int index = stored.indexOf(field.name());
            if (index < 0) {
                fields.add(field);
            } else if (stored.field(index).type().kind() == Kind.NULL) {
                fields.set(index, field);
            }
        }

        return dtypes.applyTo(stored.withFields(pathColumn == null ? fields : pathColumn.after(fields)));
    }

    @Override
    public List<Shard> plan() {
        Predicate<Input> isSplittable =
                file -> file.size() >= 0 && !groups.leads(file) && Failures.in(file, () -> format.isSplittable(file));
        return planner.plan(files, isSplittable).stream()
                .map(shard -> groups.widen((FileShard) shard))
                .toList();
    }

    @Override
    public List<Shard> localPlan() {
        return List.of(wholeShard());
    }

    /** One shard of all files, made without opening any. */
    private Shard wholeShard() {
        return groups.widen(new FileShard(0, files.stream().map(FilePart::whole).toList()));
    }

    @Override
    public OptionalLong rowCount() {
        if (!(format instanceof DeclaredFormat declared)) {
            return OptionalLong.empty();
        }
        long rows = 0;
        for (Input file : files) {
            OptionalLong count = Failures.in(file, () -> declared.format().rowCount(file));
            if (count.isEmpty()) {
                return count;
            }
            rows += count.getAsLong();
        }
        return OptionalLong.of(rows);
    }

    @Override
    public BlockStream read(Shard shard) {
        return read(groups.firstsIn(shard), settledShape(), true, new Meter());
    }

    @Override
    public BlockStream readAll(Shape shape, boolean isSettled, Meter meter) {
        return read(groups.firstsIn(wholeShard()), shape, isSettled, meter);
    }

    @Override
    public BlockStream survey(Meter meter, OptionalLong rows) {
        InferringFormat surveying =
                format instanceof DeclaredFormat declared ? declared.counting(rows.orElse(0)) : format;
        BlockStream stream = each(groups.firstsIn(wholeShard()), meter, surveying::survey, null, file -> meter::count);
        return rows.isPresent() ? new CappedStream(stream, rows.getAsLong(), false) : stream;
    }

    private BlockStream read(List<FilePart> parts, Shape shape, boolean isSettled, Meter meter) {
        Schema schema = schemaFor(shape);
        Schema stored = shape.schema();
        List<String> shadowed = folders.names().stream()
                .filter(name -> stored.indexOf(name) >= 0)
                .toList();
        RowFilter pruner = Pruner.of(filter, name -> dtypes.touches(name) || shadowed.contains(name), schema);
        InferringFormat reading = format instanceof DeclaredFormat declared ? declared.filtered(pruner) : format;
        Function<StoredFile, Map<String, Column>> constants = file -> constantsOf(file, stored, schema);
        // A file that is skipped gives no evidence, so on a guess each is read.
        List<FilePart> needed = parts.stream()
                .filter(part -> !isSettled || mayMatch(pruner, part, constants))
                .toList();
        return each(needed, meter, part -> reading.read(part, shape), shape, file -> {
            Map<String, Column> values = constants.apply(file);
            return block -> {
                Block whole = Conform.to(schema, block, values);
                for (String name : shadowed) {
                    whole = FolderColumns.fill(whole, file, name);
                }
                return whole;
            };
        });
    }

    private static boolean mayMatch(
            RowFilter pruner, FilePart part, Function<StoredFile, Map<String, Column>> constants) {
        if (pruner.columns().isEmpty()) {
            return true;
        }
        Map<String, RowFilter.Summary> summaries = new HashMap<>();
        Failures.in(part.file(), () -> constants.apply((StoredFile) part.file()))
                .forEach((name, value) ->
                        summaries.put(name, new RowFilter.Summary(value.isNull(0), !value.isNull(0), null, value)));
        return pruner.mayMatch(summaries);
    }

    private Map<String, Column> constantsOf(StoredFile file, Schema stored, Schema schema) {
        Map<String, Column> constants = new HashMap<>();
        for (String name : folders.names()) {
            if (stored.indexOf(name) < 0) {
                constants.put(name, FolderColumns.valueOf(file, schema.field(name)));
            }
        }
        if (pathColumn != null) {
            constants.put(pathColumn.name(), pathColumn.valueOf(file.location(), schema));
        }
        return constants;
    }

    private BlockStream each(
            List<FilePart> parts,
            Meter meter,
            PartStream.Opener opener,
            @Nullable Shape shape,
            Function<StoredFile, UnaryOperator<Block>> finishers) {
        meter.expect(parts.stream().mapToLong(part -> part.file().size()).toArray());
        return new FileSequence(parts, groups::leads, part -> {
            StoredFile file = (StoredFile) part.file();
            return PartStream.open(
                    part, meter.upTo(file.size()), opener, shape, Failures.in(file, () -> finishers.apply(file)));
        });
    }
}
