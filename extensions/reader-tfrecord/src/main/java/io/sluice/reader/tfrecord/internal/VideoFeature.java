package io.sluice.reader.tfrecord.internal;

import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sequence of encoded images, as a video value. */
record VideoFeature(StoredTensor frames, @Nullable Double fps) implements Feature {
    @Override
    public Field field(String name) {
        return Video.field(name);
    }

    @Override
    public Items read(Examples examples) {
        Items images = frames.read(examples);
        int rows = examples.rows();
        Column noTime = Column.nulls(Type.FLOAT64, rows);
        List<Column> parts = List.of(
                Column.nulls(Type.STRING, rows),
                noTime,
                noTime,
                Column.repeat(Type.FLOAT64, fps, rows),
                images.sequences().get(0).around(images.items()));
        return new Items(new StructColumn(Video.TYPE, rows, null, parts), List.of());
    }

    @Override
    public boolean expands() {
        return false;
    }
}
