package io.sluice.reader.mcap.internal;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The columns of an episode's row, or of a frame's. */
final class RowSchema {

    private static final Field EPISODE = Field.of("episode_index", Type.INT64);

    private RowSchema() {}

    static Schema of(RecordingSchema layout) {
        List<Field> row = new ArrayList<>(List.of(EPISODE));
        if (layout.settings.isTable()) {
            row.addAll(recordOf(layout));
            layout.videos.forEach((name, video) -> {
                Field bytes = Field.of(name, Type.BINARY);
                row.add(bytes.withMetadata(Field.ASSET, layout.packetVideos.contains(video) ? "packets" : "image"));
            });
            return Schema.of(unique(row));
        }
        row.add(Field.of("records", Type.list(Type.struct(unique(recordOf(layout))))));
        if (!layout.videos.isEmpty()) {
            row.add(Field.of(
                    "videos",
                    Type.struct(
                            layout.videos.keySet().stream().map(Video::field).toList())));
        }
        if (layout.hasFps()) {
            row.add(Field.of("fps", Type.FLOAT64));
        }
        return Schema.of(row);
    }

    private static List<Field> recordOf(RecordingSchema layout) {
        McapSettings settings = layout.settings;
        Field timestamp = Field.of("timestamp", Type.FLOAT64);
        Double fps = settings.rate() == null ? settings.fps() : settings.rate();
        List<Field> record = new ArrayList<>(List.of(
                Field.of("frame_index", Type.INT64),
                settings.isTable() && fps != null ? timestamp.withMetadata(Field.FPS, fps.toString()) : timestamp,
                Field.of(settings.usesStamps() ? "stamp_ns" : "log_time_ns", Type.INT64)));
        layout.fields.forEach((name, leaf) -> {
            Field field = Field.of(name, layout.typeOf(leaf));
            record.add(settings.isTable() ? withNames(field, leaf, layout) : field);
            if (layout.isAligned(leaf) && settings.includesSkew()) {
                record.add(Field.of("mcap." + name + ".timestamp", Type.FLOAT64));
                record.add(Field.of("mcap." + name + ".skew_ms", Type.FLOAT64));
            }
        });
        return record;
    }

    private static Field withNames(Field field, Leaf leaf, RecordingSchema layout) {
        RecordingSchema.Names names = layout.names.get(leaf);
        if (names == null
                || names.first().isEmpty()
                || !names.label().type().kind().isList()
                || !leaf.picks().equals(Picks.NONE)) {
            return field;
        }
        return field.withMetadata(
                Field.NAMES,
                Column.of(Type.list(Type.STRING), List.of(names.first())).text(0));
    }

    private static List<Field> unique(List<Field> fields) {
        Set<String> taken = new HashSet<>();
        for (Field field : fields) {
            if (!taken.add(field.name())) {
                throw clash(field.name());
            }
        }
        return fields;
    }

    static DataException clash(String name) {
        return new DataException(
                "two columns of a record would be named " + Messages.quote(name) + "; set fields, as name=source");
    }
}
