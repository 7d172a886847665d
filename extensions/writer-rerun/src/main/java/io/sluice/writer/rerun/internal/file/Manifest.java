package io.sluice.writer.rerun.internal.file;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.common.hash.Hashing;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.support.arrow.IpcStreams;
import io.sluice.writer.rerun.internal.chunk.Cells;
import io.sluice.writer.rerun.internal.chunk.ChunkSummary;
import io.sluice.writer.rerun.internal.chunk.EncodedChunk;
import io.sluice.writer.rerun.internal.chunk.Lz4;
import io.sluice.writer.rerun.internal.chunk.Sorbet;
import io.sluice.writer.rerun.internal.chunk.Tuids;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The footer's table of one store's chunks, by which Rerun loads them as they are needed. It has a row for each chunk,
 * and columns for each component on each timeline.
 *
 * @see <a href="https://github.com/rerun-io/rerun/blob/main/crates/store/re_log_encoding/src/rrd/footer/builders.rs">RrdManifestBuilder</a>
 */
final class Manifest {
    /** Past this a file has no footer, so that memory stays bounded. */
    private static final long MOST_BYTES = 48 << 20;

    private static final int ENTRY_BYTES = 400;
    private static final int FIELD_BYTES = 1000;
    private static final int SPAN_BYTES = 25;
    private static final CharMatcher REPLACED = CharMatcher.anyOf(", -.\\");

    private record Entry(ChunkSummary chunk, long offset, long size, long uncompressedSize) {}

    final Proto storeId;

    private final List<Entry> entries = new ArrayList<>();
    private final Map<String, Timeline> timelines = new LinkedHashMap<>();
    private final Map<String, Field> columns = new LinkedHashMap<>();
    private final Set<String> components = new LinkedHashSet<>();
    private final Set<ChunkSummary.Key> spans = new LinkedHashSet<>();
    private final Set<String> names = new HashSet<>();
    private boolean isUsable = true;

    Manifest(Proto storeId) {
        this.storeId = storeId;
    }

    /** Not if it is too large, or its rules cannot name or type a column. */
    boolean isUsable() {
        return isUsable;
    }

    boolean isEmpty() {
        return entries.isEmpty();
    }

    void add(EncodedChunk encoded, long offset, long size) {
        if (!isUsable) {
            return;
        }
        ChunkSummary chunk = encoded.summary();
        entries.add(new Entry(chunk, offset, size, encoded.uncompressedSize()));
        for (Timeline timeline : chunk.timelines()) {
            isUsable &=
                    timelines.computeIfAbsent(timeline.name(), name -> timeline).equals(timeline);
        }
        for (Field field : encoded.components()) {
            String component = Sorbet.componentOf(field);
            String name = chunk.entity() + ":" + component;
            Field column = columns.getOrDefault(name, field.withName(name).withMetadata(Sorbet.ENTITY, chunk.entity()));
            columns.put(name, chunk.isStatic() ? column.withMetadata("rerun:is_static", "true") : column);
            isUsable &= !components.add(component) || names.add(nameOf(component, "has_static_data"));
        }
        for (ChunkSummary.Key key : chunk.spans().keySet()) {
            isUsable &= !spans.add(key) || names.add(nameOf(key.timeline(), key.component(), "start"));
        }
        long bytes = entries.size() * (ENTRY_BYTES + (long) SPAN_BYTES * spans.size() + components.size())
                + (long) FIELD_BYTES * (columns.size() + spans.size());
        isUsable &= bytes <= MOST_BYTES
                && timelines.keySet().stream().noneMatch(name -> nameOf(name).isEmpty());
        if (!isUsable) {
            entries.clear();
            columns.clear();
        }
    }

    private static String nameOf(String... parts) {
        String joined = Stream.of(parts).filter(part -> !part.isEmpty()).collect(joining(":"));
        return CharMatcher.is('_').trimLeadingFrom(REPLACED.replaceFrom(joined, '_'));
    }

    Proto toMessage() {
        List<Field> fields = new ArrayList<>(List.of(Sorbet.ROW_ID));
        timelines.values().forEach(timeline -> fields.add(Sorbet.fieldOf(timeline)));
        fields.addAll(columns.values());
        byte[] schema = IpcStreams.encode(Sorbet.schemaOf(fields), List.of());
        Block table = table();
        byte[] data = IpcStreams.encode(table.schema(), List.of(table));
        return Proto.EMPTY
                .with(1, storeId)
                .with(2, Proto.EMPTY.with(1, schema))
                .with(3, Hashing.sha256().hashBytes(schema).asBytes())
                .with(
                        4,
                        Proto.EMPTY
                                .with(1, 1)
                                .with(2, Lz4.compress(data))
                                .with(3, Rrd.LZ4)
                                .with(4, data.length));
    }

    private Block table() {
        Map<Field, Function<Entry, @Nullable Object>> cells = new LinkedHashMap<>();
        cells.put(
                required("chunk_entity_path", Type.STRING),
                entry -> entry.chunk().entity());
        cells.put(required("chunk_id", Tuids.TYPE), entry -> entry.chunk().id().bytes());
        cells.put(
                required("chunk_is_static", Type.BOOLEAN),
                entry -> entry.chunk().isStatic());
        cells.put(
                required("chunk_num_rows", Type.UINT64), entry -> entry.chunk().rows());
        cells.put(required("chunk_byte_offset", Type.UINT64), Entry::offset);
        cells.put(required("chunk_byte_size", Type.UINT64), Entry::size);
        cells.put(required("chunk_byte_size_uncompressed", Type.UINT64), Entry::uncompressedSize);
        for (String component : components) {
            cells.put(
                    described(required(nameOf(component, "has_static_data"), Type.BOOLEAN), "rerun:static", component),
                    entry -> entry.chunk().isStatic()
                            && entry.chunk().components().contains(component));
        }
        for (ChunkSummary.Key key : spans) {
            Type time = Sorbet.fieldOf(requireNonNull(timelines.get(key.timeline())))
                    .type();
            cells.put(
                    spanField(key, "start", time),
                    entry -> spanOf(entry, key).map(ChunkSummary.Span::start).orElse(null));
            cells.put(
                    spanField(key, "end", time),
                    entry -> spanOf(entry, key).map(ChunkSummary.Span::end).orElse(null));
            if (!key.component().isEmpty()) {
                cells.put(
                        spanField(key, "num_rows", Type.UINT64),
                        entry -> spanOf(entry, key).map(ChunkSummary.Span::rows).orElse(0L));
            }
        }
        List<Column> table = new ArrayList<>();
        cells.forEach((field, cell) -> {
            ColumnBuilder column = ColumnBuilder.of(field.type().kind().isTemporal() ? Type.INT64 : field.type());
            entries.forEach(entry -> column.add(cell.apply(entry)));
            table.add(Cells.retype(column.build(), field.type()));
        });
        return new Block(Sorbet.schemaOf(List.copyOf(cells.keySet())), entries.size(), table);
    }

    private static Optional<ChunkSummary.Span> spanOf(Entry entry, ChunkSummary.Key key) {
        return Optional.ofNullable(entry.chunk().spans().get(key));
    }

    private static Field required(String name, Type type) {
        return Field.of(name, type).withNullable(false);
    }

    private static Field spanField(ChunkSummary.Key key, String suffix, Type type) {
        return described(
                Field.of(nameOf(key.timeline(), key.component(), suffix), type), key.timeline(), key.component());
    }

    private static Field described(Field field, String index, String component) {
        Field indexed = field.withMetadata("rerun:index", index);
        return component.isEmpty() ? indexed : Sorbet.described(indexed, component);
    }
}
