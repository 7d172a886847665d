package io.sluice.writer.rerun.internal.chunk;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.support.arrow.IpcStreams;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;

/** Encodes one batch, on any thread. */
public final class ChunkEncoder {
    private static final int END_OF_STREAM_BYTES = 8;

    private final List<Field> fields = new ArrayList<>(List.of(Sorbet.ROW_ID));

    /** For each field, its column in each part. */
    private final List<List<? extends Column>> columns = new ArrayList<>();

    private ChunkEncoder() {}

    public static EncodedChunk encode(Batch batch) {
        ChunkSchema schema = batch.schema();
        List<Chunk> chunks = batch.parts().stream().map(Batch.Part::chunk).toList();
        ChunkEncoder encoder = new ChunkEncoder();
        encoder.columns.add(batch.parts().stream()
                .map(part -> Tuids.counting(part.firstId(), part.chunk().rowCount()))
                .toList());
        for (Timeline timeline : schema.timelines()) {
            checkNamed(timeline.name(), "timeline", schema);
            Field field = Sorbet.fieldOf(timeline);
            encoder.add(field, chunks, chunk -> Cells.retype(chunk.times(timeline.name()), field.type()));
        }
        for (Component component : schema.components()) {
            checkNamed(component.name(), "component", schema);
            encoder.addComponent(
                    schema,
                    component,
                    chunks.stream()
                            .map(chunk -> chunk.cells(component.name()))
                            .map(cells -> component.isMulti() ? (ListColumn) cells : Cells.asLists(cells))
                            .toList());
        }
        return encoder.finish(batch);
    }

    private static void checkNamed(String name, String what, ChunkSchema schema) {
        if (name.isEmpty()) {
            throw new OptionException(
                    schema.entity() + " has a " + what + " without a name, which Rerun refuses; name it");
        }
    }

    private <T> void add(Field field, List<T> parts, Function<T, Column> column) {
        fields.add(field);
        columns.add(parts.stream().map(column).toList());
    }

    /** A known component of another type than Rerun's is stored as it is, beside a copy in that type. */
    private void addComponent(ChunkSchema schema, Component component, List<ListColumn> cells) {
        String name = component.name();
        Type known = Archetypes.typeOf(name).orElse(null);
        Field field = Sorbet.fieldOf(name, known == null ? component.type() : Archetypes.stored(known));
        if (known != null
                && (!known.equals(component.type())
                        || cells.stream().map(Cells::elementsOf).anyMatch(Cells::hasNullInside))) {
            Type type = field.type();
            add(
                    field.withMetadata(Sorbet.DERIVED, "true"),
                    cells,
                    part -> Cells.retype(Cells.approximate(part, known), type));
            String exact = name + ":exact";
            while (schema.component(exact).isPresent()) {
                exact += "_";
            }
            field = Sorbet.fieldOf(exact, component.type()).withMetadata(Sorbet.NAME, name);
        }
        Type type = field.type();
        add(
                component.isMulti() ? field : field.withMetadata(Sorbet.SINGLE, "true"),
                cells,
                part -> Cells.retype(part, type));
    }

    private EncodedChunk finish(Batch batch) {
        long number = batch.parts().get(0).firstId();
        Schema schema = schemaOf(batch, new Tuids.ChunkId(0, number));

        List<Block> blocks = IntStream.range(0, batch.parts().size())
                .mapToObj(part -> Block.of(
                        schema, columns.stream().map(all -> all.get(part)).toArray(Column[]::new)))
                .toList();
        byte[] stream = IpcStreams.encode(schema, blocks);
        CRC32C checksum = new CRC32C();
        checksum.update(stream);
        Tuids.ChunkId id = new Tuids.ChunkId(checksum.getValue(), number);
        // The stream starts with its schema, which is as long with any id.
        byte[] head = IpcStreams.encode(schemaOf(batch, id), List.of());
        System.arraycopy(head, 0, stream, 0, head.length - END_OF_STREAM_BYTES);
        List<Field> data = fields.subList(1 + batch.schema().timelines().size(), fields.size());
        List<String> names = data.stream().map(Sorbet::componentOf).toList();
        return new EncodedChunk(
                Lz4.compress(stream), stream.length, data, ChunkSummary.of(batch.schema(), id, names, blocks));
    }

    private Schema schemaOf(Batch batch, Tuids.ChunkId id) {
        Map<String, String> metadata = new LinkedHashMap<>();
        metadata.put(Sorbet.ENTITY, batch.schema().entity().toString());
        metadata.put("rerun:id", "chunk_" + HexFormat.of().formatHex(id.bytes()));
        metadata.put(Sorbet.VERSION_KEY, Sorbet.VERSION);
        if (batch.isDerived()) {
            metadata.put(Sorbet.DERIVED, "true");
        }
        return Sorbet.schemaOf(fields).withMetadata(metadata);
    }
}
