package io.sluice.internal.datasets;

import com.google.common.collect.Sets;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.data.FieldMetadata;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.InferringFormat;
import io.sluice.spi.Input;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadContext;
import io.sluice.spi.RowFilter;
import io.sluice.spi.Shape;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Treats the schemas that files state as evidence, so that one mechanism unites them and inferred ones. */
record DeclaredFormat(FileFormat format, Projection projection, Dtypes dtypes, RowFilter filter, long rowCap)
        implements InferringFormat {
    DeclaredFormat filtered(RowFilter newFilter) {
        return new DeclaredFormat(format, projection, dtypes, newFilter, rowCap);
    }

    /** The same format, with surveys that count rows up to a cap, so that later files stay closed. By default none is counted. */
    DeclaredFormat counting(long rows) {
        return new DeclaredFormat(format, projection, dtypes, filter, rows);
    }

    @Override
    public Shape emptyShape() {
        return new Declared(Schema.of(), null, Set.of());
    }

    @Override
    public Shape sample(Input file) throws IOException {
        return shapeOf(format.schema(file), file);
    }

    private Shape shapeOf(Schema stored, Input file) {
        Schema wanted = projection.isAll() ? stored : stored.withFields(projection.prune(stored.fields()));
        return new Declared(dtypes.applyTo(wanted), file.name(), Set.of());
    }

    @Override
    public BlockStream survey(FilePart part) {
        return new BlockStream() {
            private boolean done;

            @Override
            public @Nullable Block next(ReadContext context) throws IOException {
                if (done) {
                    return null;
                }
                done = true;
                context.observe(sample(part.file()));
                long rows = rowCap == 0 ? 0 : countRows(part, context);
                return new Block(Schema.of(), (int) Math.min(rows, Integer.MAX_VALUE), List.of());
            }
        };
    }

    private long countRows(FilePart part, ReadContext context) throws IOException {
        OptionalLong known = format.rowCount(part.file());
        if (known.isPresent()) {
            return known.getAsLong();
        }
        long rows = 0;
        try (BlockStream stream = format.read(part, RowFilter.none())) {
            for (Block block = stream.next(context); block != null; block = stream.next(context)) {
                rows += block.rowCount();
                if (rows >= rowCap) {
                    break;
                }
            }
        }
        return rows;
    }

    @Override
    public BlockStream read(FilePart part, Shape shape) throws IOException {
        return new Observed(format.read(part, filter), schema -> shapeOf(schema, part.file()));
    }

    @Override
    public boolean isSplittable(Input file) throws IOException {
        return format.isSplittable(file);
    }

    private static final class Observed extends ForwardingStream {
        private final Function<Schema, Shape> shapeOf;

        Observed(BlockStream stream, Function<Schema, Shape> shapeOf) {
            super(stream);
            this.shapeOf = shapeOf;
        }

        @Override
        protected BlockStream wrap(BlockStream piece) {
            return new Observed(piece, shapeOf);
        }

        @Override
        public @Nullable Block next(ReadContext context) throws IOException {
            Block block = super.next(context);
            if (block != null) {
                context.observe(shapeOf.apply(block.schema()));
            }
            return block;
        }
    }

    /** A united schema, and the first file behind it; that is null if there was none. */
    record Declared(Schema schema, @Nullable String file, Set<String> disputedKeys) implements Shape {
        @Override
        public Shape merge(Shape later) {
            Declared other = (Declared) later;
            if (file == null || other.file == null) {
                return file == null ? other : this;
            }
            if (other.disputedKeys.isEmpty() && schema.equals(other.schema)) {
                return this;
            }
            Set<String> disputed = new HashSet<>(disputedKeys);
            disputed.addAll(other.disputedKeys);
            Sets.symmetricDifference(
                            schema.metadata().entrySet(),
                            other.schema.metadata().entrySet())
                    .forEach(pair -> disputed.add(pair.getKey()));
            try {
                return new Declared(schema.unite(other.schema), file, disputed);
            } catch (FieldMetadata.UnlikeScales e) {
                throw new DataException(other.file + ": " + e.getMessage()
                        + " in the files before it; read them apart, or leave the column out");
            } catch (DataException e) {
                throw new DataException(other.file + ": " + e.getMessage()
                        + " in the files before it; choose one type with dtypes, or leave the column out");
            }
        }

        @Override
        public boolean readsLike(Shape other) {
            return schema.equals(other.schema())
                    || schema.fields().equals(other.schema().fields());
        }
    }
}
