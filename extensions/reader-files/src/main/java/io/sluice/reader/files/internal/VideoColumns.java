package io.sluice.reader.files.internal;

import com.google.common.collect.Lists;
import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.files.VideosOptions;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.support.mp4.Probe;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a video's row. One that is off has no name.
 *
 * @param readsHeaders false if nothing needs the probed columns, which are then null
 */
record VideoColumns(
        @Nullable String path,
        @Nullable String size,
        boolean hasProbe,
        boolean readsHeaders,
        int maxInFlight,
        Limits limits)
        implements Serializable {

    private record Probed(String name, Type type, Function<Probe, @Nullable Object> value) {}

    private static final List<Probed> PROBED = List.of(
            new Probed("duration_s", Type.FLOAT64, probe -> probe.timing().durationS()),
            new Probed("width", Type.INT32, probe -> probe.coding().width()),
            new Probed("height", Type.INT32, probe -> probe.coding().height()),
            new Probed("fps", Type.FLOAT64, probe -> probe.timing().fps()),
            new Probed("frame_count", Type.INT64, probe -> probe.timing().frameCount()),
            new Probed("codec", Type.STRING, probe -> probe.coding().codec()));

    static VideoColumns of(ReadRequest request) {
        Settings settings = request.settings();
        Projection wanted = request.projection();
        boolean hasProbe = settings.get(VideosOptions.PROBE);
        VideoColumns columns = new VideoColumns(
                FileColumns.unlessOff(
                        settings.find(ReadOptions.FILE_PATH_COLUMN).orElse("video_path")),
                FileColumns.unlessOff(settings.get(VideosOptions.SIZE_COLUMN)),
                hasProbe,
                hasProbe
                        && PROBED.stream()
                                .anyMatch(
                                        column -> !wanted.within(column.name()).isEmpty()),
                settings.get(VideosOptions.MAX_IN_FLIGHT).intValue(),
                request.limits());
        List<String> names = Lists.transform(columns.fields(), Field::name);
        if (names.isEmpty()) {
            throw new OptionException("every column is off; name filePathColumn or sizeColumn, or set probe");
        }
        if (Set.copyOf(names).size() < names.size()) {
            throw new OptionException("the columns need different names, not "
                    + Messages.quote(String.join(", ", names)) + "; change filePathColumn or sizeColumn");
        }
        return columns;
    }

    Schema schema() {
        return Schema.of(fields());
    }

    private List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        if (path != null) {
            fields.add(Field.of(path, Type.STRING).withMetadata(Field.ASSET, "video"));
        }
        if (size != null) {
            fields.add(Field.of(size, Type.INT64));
        }
        if (hasProbe) {
            PROBED.forEach(column -> fields.add(Field.of(column.name(), column.type())));
        }
        return fields;
    }

    Block block(List<Input> files, List<Probe> probes) {
        List<Column> columns = new ArrayList<>();
        if (path != null) {
            columns.add(Column.of(Type.STRING, Lists.transform(files, Input::location)));
        }
        if (size != null) {
            columns.add(FileColumns.sizesOf(files));
        }
        if (hasProbe) {
            for (Probed column : PROBED) {
                columns.add(Column.of(
                        column.type(), probes.stream().map(column.value()).toList()));
            }
        }
        return new Block(schema(), files.size(), columns);
    }
}
