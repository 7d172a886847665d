package io.sluice.reader.lerobot.internal;

import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.DepthScale;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The columns of an episode's row.
 *
 * @param stored those of the metadata
 * @param frame the fields of a frame; none if frames are not wanted
 */
record EpisodeSchema(List<Field> stored, List<Field> frame, List<String> cameras, List<String> depthCameras)
        implements Serializable {
    static final String FRAMES = "frames";
    static final String DATASET_STATS = "dataset_stats";

    /** The columns that hold the episodes of all these datasets, and frames of these schemas. */
    static EpisodeSchema of(List<Dataset> datasets, Stream<Schema> frames) {
        return new EpisodeSchema(
                united(datasets.stream().map(dataset -> dataset.metadata().schema())),
                united(frames),
                datasets.stream()
                        .flatMap(dataset -> dataset.info().cameras().keySet().stream())
                        .distinct()
                        .toList(),
                datasets.stream()
                        .flatMap(dataset -> dataset.info().depthScales().keySet().stream())
                        .distinct()
                        .toList());
    }

    private static List<Field> united(Stream<Schema> schemas) {
        return schemas.reduce(Schema::unite).map(Schema::fields).orElse(List.of());
    }

    private Type videosType() {
        return Type.struct(cameras.stream().map(Video::field).toList());
    }

    private Type scalesType() {
        return Type.struct(depthCameras.stream()
                .map(camera -> Field.of(camera, DepthScale.TYPE))
                .toList());
    }

    Schema schema() {
        List<Field> added =
                new ArrayList<>(List.of(Field.of("fps", Type.FLOAT64), Field.of("robot_type", Type.STRING)));
        if (!frame.isEmpty()) {
            added.add(Field.of(FRAMES, Type.list(Type.struct(frame))));
        }
        if (!cameras.isEmpty()) {
            added.add(Field.of("videos", videosType()));
        }
        if (!depthCameras.isEmpty()) {
            added.add(Field.of("depth_scales", scalesType()));
        }
        added.add(Field.of("dataset_info", Type.STRING));
        added.add(Field.of(DATASET_STATS, Type.STRING));
        List<String> names = added.stream().map(Field::name).toList();
        // A column of the metadata that has one of those names is kept under another.
        List<Field> fields = new ArrayList<>(Lists.transform(
                stored, field -> names.contains(field.name()) ? field.withName("meta/" + field.name()) : field));
        fields.addAll(added);

        return Schema.of(fields);
    }

    Block block(Dataset dataset, List<Episode> episodes, Optional<Column> frames) {
        int rows = episodes.size();
        Block metadata =
                dataset.metadata().take(episodes.stream().mapToInt(Episode::row).toArray());
        List<Column> columns = new ArrayList<>(Lists.transform(stored, field -> Tables.columnFor(field, metadata)));
        columns.add(Column.repeat(Type.FLOAT64, dataset.info().fps(), rows));
        columns.add(Column.repeat(Type.STRING, dataset.info().robotType(), rows));
        frames.ifPresent(columns::add);
        if (!cameras.isEmpty()) {
            columns.add(new StructColumn(
                    videosType(), rows, null, Lists.transform(cameras, camera -> videos(dataset, metadata, camera))));
        }
        if (!depthCameras.isEmpty()) {
            columns.add(new StructColumn(
                    scalesType(),
                    rows,
                    null,
                    Lists.transform(
                            depthCameras,
                            camera -> Column.repeat(
                                    DepthScale.TYPE,
                                    dataset.info().depthScales().get(camera),
                                    rows))));
        }
        columns.add(Column.repeat(Type.STRING, dataset.info().json(), rows));
        columns.add(Column.repeat(Type.STRING, dataset.stats(), rows));

        return new Block(schema(), rows, columns);
    }

    private static Column videos(Dataset dataset, Block metadata, String camera) {
        ColumnBuilder videos = ColumnBuilder.of(Video.TYPE);
        for (int row = 0; row < metadata.rowCount(); row++) {
            videos.add(dataset.video(metadata.row(row), camera));
        }
        return videos.build();
    }
}
