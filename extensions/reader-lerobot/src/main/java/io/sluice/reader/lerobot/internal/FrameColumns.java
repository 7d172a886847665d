package io.sluice.reader.lerobot.internal;

import io.sluice.data.Bits;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * The columns of a frame's row: its own, its picture from each camera, and the constants of its episode.
 *
 * @param frame the fields of a frame
 * @param constants the columns of an episode's row that repeat
 * @param fps the frames in a second, for frames without a timestamp
 */
record FrameColumns(Schema schema, Schema frame, List<String> cameras, List<String> constants, double fps)
        implements Serializable {
    static final String FRAME_INDEX = "frame_index";
    private static final String TIMESTAMP = "timestamp";

    /** What describes the whole dataset, or where its files keep an episode. */
    private static final Pattern NOT_REPEATED = Pattern.compile(
            "frames|videos|dataset_(info|stats|from_index|to_index)|(stats|data|videos|meta/episodes)/.*",
            Pattern.DOTALL);

    static FrameColumns of(EpisodeSchema episode, Info info) {
        Schema frame = Schema.of(episode.frame());
        Map<String, Field> fields = new LinkedHashMap<>();
        frame.fields().forEach(field -> fields.put(field.name(), described(field, info)));
        fields.putIfAbsent(FRAME_INDEX, Field.of(FRAME_INDEX, Type.INT64));
        episode.cameras().forEach(camera -> add(Video.field(camera), "videos/", fields));
        List<String> constants = new ArrayList<>();
        for (Field field : episode.schema().fields()) {
            boolean isInFrame = field.name().equals(Frames.EPISODE_INDEX) && frame.indexOf(field.name()) >= 0;
            if (!isInFrame && !NOT_REPEATED.matcher(field.name()).matches()) {
                constants.add(field.name());
                add(field, "episode/", fields);
            }
        }
        return new FrameColumns(
                Schema.of(List.copyOf(fields.values())), frame, episode.cameras(), constants, info.fps());
    }

    /** Adds a field, under a prefix if its name is taken. */
    private static void add(Field field, String prefix, Map<String, Field> fields) {
        String name = field.name();
        while (fields.containsKey(name)) {
            name = prefix + name;
        }
        fields.put(name, field.withName(name));
    }

    private static Field described(Field field, Info info) {
        if (field.name().equals(TIMESTAMP)) {
            return field.withMetadata(Field.FPS, Double.toString(info.fps()));
        }
        FeatureInfo feature = info.features().get(field.name());
        if (feature == null) {
            return field;
        }
        if (feature.dtype().equals("image")) {
            return field.withMetadata(Field.ASSET, "image");
        }
        return feature.names().isEmpty() ? field : field.withMetadata(Field.NAMES, feature.namesAsJson());
    }

    /** The rows of whole episodes. */
    Block explode(Block episodes) {
        ListColumn lists = (ListColumn) episodes.column(EpisodeSchema.FRAMES);
        int[] owners = new int[lists.start(lists.size()) - lists.start(0)];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(owners, lists.start(row) - lists.start(0), lists.end(row) - lists.start(0), row);
        }
        StructColumn frames = (StructColumn) lists.elements().slice(lists.start(0), lists.start(lists.size()));
        return block(episodes, frames, owners, row -> lists.start(0) + row - lists.start(owners[row]))
                .withSource(episodes.source());
    }

    /**
     * The rows of any frames.
     *
     * @param owners for each frame, the row of its episode
     * @param placeOf gives the place of each frame in its episode
     */
    Block block(Block episodes, StructColumn frames, int[] owners, IntToLongFunction placeOf) {
        List<Column> columns = new ArrayList<>(frames.children());
        if (frame.indexOf(FRAME_INDEX) < 0) {
            ColumnBuilder places = ColumnBuilder.of(Type.INT64);
            IntStream.range(0, owners.length).forEach(row -> places.addLong(placeOf.applyAsLong(row)));
            columns.add(places.build());
        }
        if (!cameras.isEmpty()) {
            double[] times = timesOf(frames, placeOf);
            ((StructColumn) episodes.column("videos"))
                    .children()
                    .forEach(videos -> columns.add(pictures((StructColumn) videos, owners, times)));
        }
        constants.forEach(name -> columns.add(episodes.column(name).take(owners)));
        return new Block(schema, owners.length, columns);
    }

    /** The seconds since the episode's start; NaN if that is null. */
    private double[] timesOf(StructColumn frames, IntToLongFunction placeOf) {
        int index = frame.indexOf(TIMESTAMP);
        double[] times = new double[frames.size()];
        if (index < 0) {
            Arrays.setAll(times, row -> placeOf.applyAsLong(row) / fps);
            return times;
        }
        Column stored = frames.children().get(index);
        if (stored instanceof ListColumn lists) {
            // Its stated shape is [1], which some writers take literally.
            stored = lists.elements()
                    .take(IntStream.range(0, lists.size())
                            .map(row -> lists.isNull(row) || lists.end(row) == lists.start(row) ? -1 : lists.start(row))
                            .toArray());
        }
        FixedColumn seconds = (FixedColumn) stored.cast(Type.FLOAT64);
        Arrays.setAll(times, row -> seconds.isNull(row) ? Double.NaN : seconds.getDouble(row));
        return times;
    }

    /** For each frame, the span of its episode's video that holds just the picture nearest to its time. */
    private static Column pictures(StructColumn videos, int[] owners, double[] times) {
        FixedColumn starts = (FixedColumn) videos.children().get(1);
        FixedColumn ends = (FixedColumn) videos.children().get(2);
        FixedColumn rates = (FixedColumn) videos.children().get(3);
        ColumnBuilder from = ColumnBuilder.of(Type.FLOAT64);
        ColumnBuilder to = ColumnBuilder.of(Type.FLOAT64);
        for (int row = 0; row < owners.length; row++) {
            int owner = owners[row];
            double start = starts.isNull(owner) ? 0 : starts.getDouble(owner);
            double end = ends.isNull(owner) ? Double.POSITIVE_INFINITY : ends.getDouble(owner);
            double rate = rates.getDouble(owner);
            // A timestamp is a float32, too coarse in a long episode to be a bound itself.
            double picture = Math.rint(times[row] * rate);
            // Past its episode's ends, a shared file has the pictures of another.
            from.addDouble(Math.max(start, Math.min(end, start + picture / rate)));
            to.addDouble(Math.max(start, Math.min(end, start + (picture + 1) / rate)));
        }
        Bits valid = Bits.of(owners.length, row -> !videos.isNull(owners[row]) && Double.isFinite(times[row]));
        List<Column> parts = List.of(
                videos.children().get(0).take(owners),
                from.build(),
                to.build(),
                rates.take(owners),
                videos.children().get(4).take(owners));
        return new StructColumn(Video.TYPE, owners.length, valid.count() == owners.length ? null : valid, parts);
    }
}
