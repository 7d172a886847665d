package io.sluice.internal.datasets;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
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
import io.sluice.spi.Messages;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import io.sluice.spi.Shape;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.SplitStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The source behind {@link Source#ofFiles}: many files of one format, read as one table. */
public final class FileSource implements Source {
    private static final long serialVersionUID = 1;
    private static final int MOST_FILES_SAMPLED = 8;

    private final List<StoredFile> files;
    private final InferringFormat format;
    private final FolderColumns folders;
    private final ShardPlanner planner;
    private final Dtypes dtypes;
    private final @Nullable Expr filter;
    private final @Nullable String pathColumn;
    private final boolean skipsBadRows;
    private volatile @Nullable Shape settled;

    private FileSource(ReadRequest request, InferringFormat format) {
        Settings settings = request.settings();
        this.format = format;
        files = request.files().stream().map(StoredFile.class::cast).toList();
        folders = new FolderColumns(files);
        planner = ShardPlanner.of(settings);
        dtypes = Dtypes.of(settings);
        filter = request instanceof Request own
                ? own.condition()
                : settings.find(ReadOptions.FILTER).orElse(null);
        pathColumn = settings.find(ReadOptions.FILE_PATH_COLUMN)
                .filter(name -> !name.equals("none"))
                .orElse(null);
        skipsBadRows = settings.get(ReadOptions.ON_BAD_ROWS) == ReadOptions.BadRows.SKIP;
    }

    public static FileSource of(ReadRequest request, InferringFormat format) {
        return new FileSource(request, format);
    }

    public static FileSource of(ReadRequest request, FileFormat format) {
        return of(
                request,
                new DeclaredFormat(format, request.projection(), Dtypes.of(request.settings()), RowFilter.none(), 0));
    }

    /** The metadata keys for which two of the files behind a shape have different values. */
    public static Set<String> disputedKeysIn(Shape shape) {
        return shape instanceof DeclaredFormat.Declared declared ? declared.disputedKeys() : Set.of();
    }

    public boolean hasPipe() {
        return files.stream().anyMatch(file -> file.size() < 0);
    }

    public Shape emptyShape() {
        return format.emptyShape();
    }

    /** A guess from samples, unless a survey is as cheap or a sample cannot be read. */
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

    /** Fixes the types for {@link #schema()} and {@link #read(Shard)}. */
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

    /** What the files say of their types, with each shard surveyed by a cluster. Empty if one machine is as quick. */
    public Optional<Shape> surveyOn(Cluster cluster) {
        List<Shard> shards = format instanceof DeclaredFormat && files.size() == 1 ? List.of() : plan();
        if (shards.size() < 2) {
            return Optional.empty();
        }
        return cluster.run(shards.size(), number -> surveyAlone(shards.get(number))).stream()
                .reduce(Shape::merge);
    }

    private Shape surveyAlone(Shard shard) {
        Survey survey = new Survey(format.emptyShape(), skipsBadRows);
        Meter meter = new Meter();
        return Failures.at(
                () -> "shard " + shard.id(),
                () -> survey.of(each(shard.parts(), meter, format::survey, null, file -> meter::count)));
    }

    @Override
    public Schema schema() {
        return schemaFor(settledShape());
    }

    /** The files' columns, then the folders' that no file has, then the path. */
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
        if (pathColumn != null) {
            if (fields.stream().anyMatch(field -> field.name().equals(pathColumn))) {
                throw new OptionException("the data already has a column " + Messages.quote(pathColumn)
                        + "; give filePathColumn another name");
            }
            fields.add(Field.of(pathColumn, Type.STRING));
        }
        return dtypes.applyTo(stored.withFields(fields));
    }

    @Override
    public List<Shard> plan() {
        return planner.plan(files, file -> file.size() >= 0 && Failures.in(file, () -> format.isSplittable(file)));
    }

    /** Whether planning can fail or warn, which it cannot by default. */
    public boolean hasStatedPlan() {
        return !planner.isDefault();
    }

    /** One shard of all files, made without opening any. */
    public Shard wholeShard() {
        return new FileShard(0, files.stream().map(FilePart::whole).toList());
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
        return read(shard.parts(), settledShape(), true, new Meter());
    }

    /** Reads every file whole. That gives the rows of any plan, and splits finer than a plan does. */
    public BlockStream readAll(Shape shape, boolean isSettled, Meter meter) {
        return read(wholeShard().parts(), shape, isSettled, meter);
    }

    /** Reads the files for their evidence: all of it, or that of the first rows. */
    public BlockStream survey(Meter meter, OptionalLong rows) {
        InferringFormat surveying =
                format instanceof DeclaredFormat declared ? declared.counting(rows.orElse(0)) : format;
        BlockStream stream = each(wholeShard().parts(), meter, surveying::survey, null, file -> meter::count);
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
            constants.put(
                    pathColumn,
                    Column.of(Type.STRING, List.of(file.location()))
                            .cast(schema.field(pathColumn).type()));
        }
        return constants;
    }

    private static BlockStream each(
            List<FilePart> parts,
            Meter meter,
            PartStream.Opener opener,
            @Nullable Shape shape,
            Function<StoredFile, UnaryOperator<Block>> finishers) {
        meter.expect(parts.stream().mapToLong(part -> part.file().size()).toArray());
        Iterator<FilePart> rest = parts.iterator();
        return new SplitStream() {
            @Override
            public @Nullable BlockStream trySplit() {
                if (!rest.hasNext()) {
                    return null;
                }
                FilePart part = rest.next();
                StoredFile file = (StoredFile) part.file();
                return PartStream.open(
                        part, meter.upTo(file.size()), opener, shape, Failures.in(file, () -> finishers.apply(file)));
            }
        };
    }
}
