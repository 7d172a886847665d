package io.sluice.reader.parquet.internal;

import io.sluice.DataException;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RowFilter;
import io.sluice.support.bytes.NotInlined;
import io.sluice.support.parquet.FileSchema;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.LeafTypes;
import io.sluice.support.parquet.Node;
import io.sluice.support.parquet.SchemaVersion;
import java.io.IOException;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Opens one Parquet file at a time.
 *
 * @param asBinary the paths of strings that the user wants as bytes, which therefore need not be UTF-8
 * @param isUnion whether there are several files, whose footer keys may disagree on what values mean
 */
record ParquetFormat(
        Projection projection,
        Set<String> asBinary,
        Unit int96Unit,
        boolean keepsIntervalBytes,
        @Nullable ZoneId sparkZone,
        RowLabels labels,
        boolean isUnion,
        boolean splitsRowGroups,
        long oldestVersion,
        boolean isCapped,
        Limits limits,
        FileKeys keys,
        Latest latest)
        implements FileFormat {
    /** What was made last. A folder's files mostly share a schema, which takes longer to make than a small file does to read. */
    static final class Latest implements Serializable {
        private static final long serialVersionUID = 1;

        transient volatile @Nullable ProjectedSchema projected;
        transient volatile Map.@Nullable Entry<String, Footer> footerByLocation;
    }

    @Override
    public Schema schema(Input input) throws IOException {
        try (RandomAccess file = input.openRandom()) {
            return open(input, file).schema();
        }
    }

    private OpenFile open(Input input, RandomAccess file) throws IOException {
        Footer footer = footerOf(input, file);
        ProjectedSchema projected = projectedOf(footer);
        OpenFile open = new OpenFile(file, footer, projected, limits);
        return OrderedCategories.occurIn(projected.schema().fields())
                ? new OpenFile(file, footer, projected.withColumns(OrderedCategories.addTo(open)), limits)
                : open;
    }

    @Override
    public OptionalLong rowCount(Input input) throws IOException {
        Footer footer = footerOf(input);
        checkVersion(footer);
        return OptionalLong.of(footer.rowCount());
    }

    private Footer footerOf(Input input) throws IOException {
        try (RandomAccess file = input.openRandom()) {
            return footerOf(input, file);
        }
    }

    /** A run asks for a file's schema, its row count and then its rows, and a wide footer is slow to parse. */
    private Footer footerOf(Input input, RandomAccess file) throws IOException {
        Map.Entry<String, Footer> known = latest.footerByLocation;
        if (known == null || !known.getKey().equals(input.location())) {
            known = Map.entry(input.location(), NotInlined.call(() -> keys.footerOf(input, file, limits)));
            latest.footerByLocation = known;
        }
        return known.getValue();
    }

    private ProjectedSchema projectedOf(Footer footer) {
        ProjectedSchema projected = latest.projected;
        if (projected == null || !projected.outlineKey().equals(footer.outlineKey())) {
            checkVersion(footer);
            projected = project(footer);
            latest.projected = projected;
        }
        return projected;
    }

    private ProjectedSchema project(Footer footer) {
        FileSchema stored = new FileSchema(footer, limits, int96Unit);
        Schema whole = stored.schemaOf(stored.columns());
        List<Node> columns = projection.isAll() && asBinary.isEmpty()
                ? stored.columns()
                : keep(stored.columns(), projection.prune(whole.fields()), "");
        if (!keepsIntervalBytes && footer.outline().getSchema().stream().anyMatch(LeafTypes::isInterval)) {
            columns = columns.stream()
                    .map(column -> column.mapLeaves(ParquetFormat::asDuration))
                    .toList();
        }
        if (isUnion) {
            columns = FooterAnnotations.addTo(columns, whole.metadata());
        }
        LegacyCalendar calendar = LegacyCalendar.of(footer, sparkZone);
        return new ProjectedSchema(
                footer.outlineKey(),
                stored.schemaOf(columns).withMetadata(calendar.keysAfter(whole.metadata())),
                columns,
                stored.leafCount(),
                calendar,
                CreatedBy.of(footer),
                labels.rangeIn(whole.metadata())
                        .filter(range -> whole.indexOf(range.column()) < 0
                                && projection.within(range.column()).isAll()));
    }

    private static Node asDuration(Node leaf) {
        return LeafTypes.isInterval(leaf.stored())
                ? leaf.with(leaf.field().withType(Type.duration(Unit.MILLIS)), List.of())
                : leaf;
    }

    private void checkVersion(Footer footer) {
        int version = SchemaVersion.in(footer.keyValues());
        if (version < oldestVersion) {
            throw new DataException("its schema version is " + version + ", but " + oldestVersion
                    + " is required; write it again with --layout features, or read it without requireSchemaVersion");
        }
    }

    @Override
    public boolean isSplittable(Input input) {
        return true;
    }

    @Override
    public BlockStream read(FilePart part, RowFilter filter) throws IOException {
        RandomAccess file = LoadedFile.open(part.file());
        try {
            OpenFile open = open(part.file(), file);
            return new RowGroups(
                    open, RowGroups.owned(open.footer(), part, file.size(), splitsRowGroups), filter, isCapped);
        } catch (IOException | RuntimeException e) {
            file.close();
            throw e;
        }
    }

    private List<Node> keep(List<Node> nodes, List<Field> wanted, String prefix) {
        Schema byName = Schema.of(wanted);
        List<Node> kept = new ArrayList<>();
        for (Node node : nodes) {
            String name = node.field().name();
            if (byName.indexOf(name) < 0) {
                continue;
            }
            if (node.type().kind() == Kind.STRUCT) {
                kept.add(node.withChildren(
                        keep(node.children(), byName.field(name).type().fields(), prefix + name + ".")));
            } else if (node.type().kind() == Kind.STRING && asBinary.contains(prefix + name)) {
                kept.add(node.with(node.field().withType(Type.BINARY), List.of()));
            } else {
                kept.add(node);
            }
        }
        return kept;
    }
}
