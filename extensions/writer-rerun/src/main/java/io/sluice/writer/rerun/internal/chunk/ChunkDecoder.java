package io.sluice.writer.rerun.internal.chunk;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Column;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes a chunk of one of Rerun's record batches. */
public final class ChunkDecoder {
    private static final Pattern KNOWN_VERSIONS = Pattern.compile("0\\.0\\.[12]|0\\.1\\.[0-3]");

    private final List<Timeline> timelines = new ArrayList<>();
    private final List<Column> times = new ArrayList<>();
    private final List<Component> components = new ArrayList<>();
    private final List<Column> cells = new ArrayList<>();

    private ChunkDecoder() {}

    /** Empty if the batch holds no data, or only what was added for the viewer. */
    public static Optional<Chunk> decode(Block batch) {
        Map<String, String> metadata = batch.schema().metadata();
        String version = metadata.getOrDefault(Sorbet.VERSION_KEY, "0.0.1");
        if (!KNOWN_VERSIONS.matcher(version).matches()) {
            throw new DataException("a chunk has the layout version " + Messages.quote(version)
                    + ", and only those up to " + Sorbet.VERSION + " are read; try a newer Sluice");
        }
        String entity = key(metadata, Sorbet.ENTITY)
                .orElseThrow(() -> new DataException("a chunk names no entity; the file is corrupt"));
        ChunkDecoder decoder = new ChunkDecoder();
        try {
            for (int i = 0; i < batch.schema().size(); i++) {
                decoder.add(batch.schema().field(i), batch.column(i));
            }
            if (metadata.containsKey(Sorbet.DERIVED) || decoder.components.isEmpty() || batch.rowCount() == 0) {
                return Optional.empty();
            }
            ChunkSchema schema = new ChunkSchema(EntityPath.parse(entity), decoder.timelines, decoder.components);
            return Optional.of(new Chunk(schema, decoder.times, decoder.cells));
        } catch (IllegalArgumentException | OptionException e) {
            throw new DataException(
                    "a chunk of " + Messages.quote(entity) + " is corrupt: "
                            + Messages.printable(String.valueOf(e.getMessage())),
                    e);
        }
    }

    /** Rerun 0.23 has a dot where later versions have a colon. */
    private static Optional<String> key(Map<String, String> metadata, String key) {
        return Optional.ofNullable(metadata.getOrDefault(key, metadata.get(key.replace(':', '.'))));
    }

    private void add(Field field, Column column) {
        String kind = key(field.metadata(), Sorbet.KIND).orElse("data");
        switch (kind) {
            // Row ids only say in which order rows came.
            case "control", "row_id" -> {}
            case "index", "time" ->
                addTimeline(key(field.metadata(), Sorbet.INDEX_NAME).orElse(field.name()), column);
            case "data", "component" -> addComponent(field, column);
            default -> throw new IllegalArgumentException("a column is of the kind " + kind);
        }
    }

    private void addTimeline(String name, Column column) {
        Type type = column.type();
        TimeType timeType = switch (type.kind()) {
            case INT64 -> TimeType.SEQUENCE;
            case DURATION -> TimeType.DURATION;
            case TIMESTAMP -> TimeType.TIMESTAMP;
            default -> throw new IllegalArgumentException("the timeline " + name + " is " + type);
        };
        checkArgument(timeType == TimeType.SEQUENCE || type.unit() == Unit.NANOS, "the timeline %s is %s", name, type);
        timelines.add(new Timeline(name, timeType));
        times.add(Cells.retype(column, Type.INT64));
    }

    private void addComponent(Field field, Column column) {
        Map<String, String> metadata = field.metadata();
        // Up to 0.24, a column of nulls told the archetype.
        boolean isIndicator =
                key(metadata, "rerun:is_indicator").filter("true"::equals).isPresent();
        if (isIndicator || metadata.containsKey(Sorbet.DERIVED)) {
            return;
        }
        String name = nameOf(field);
        if (column.type().kind() != Kind.LIST) {
            components.add(Component.single(name, column.type()));
            cells.add(column);
            return;
        }
        ListColumn lists = (ListColumn) column;
        Column stored = Cells.elementsOf(lists);
        Type type = Archetypes.typeOf(name)
                .filter(known -> !metadata.containsKey(Sorbet.NAME)
                        && Archetypes.stored(known).equals(stored.type()))
                .orElse(stored.type());
        Column instances = Cells.retype(stored, type);
        boolean isSingle = metadata.containsKey(Sorbet.SINGLE);
        components.add(new Component(name, type, !isSingle));
        cells.add(isSingle ? onlyInstances(lists, instances) : Cells.around(lists, instances));
    }

    private static String nameOf(Field field) {
        Map<String, String> metadata = field.metadata();
        String oldField = metadata.get("rerun.archetype_field");
        String oldArchetype = metadata.get("rerun.archetype");
        if (oldField != null) {
            return oldArchetype == null ? oldField : oldArchetype.replace("rerun.archetypes.", "") + ":" + oldField;
        }
        return metadata.getOrDefault(
                Sorbet.NAME, key(metadata, Sorbet.COMPONENT).orElse(field.name()));
    }

    private static Column onlyInstances(ListColumn lists, Column instances) {
        int[] rows = new int[lists.size()];
        for (int row = 0; row < rows.length; row++) {
            int count = lists.isNull(row) ? 0 : lists.end(row) - lists.start(row);
            checkArgument(count <= 1, "a single component has %s instances", count);
            rows[row] = count == 0 ? -1 : lists.start(row) - lists.start(0);
        }
        return lists.validity() == null && instances.size() == rows.length ? instances : instances.take(rows);
    }
}
