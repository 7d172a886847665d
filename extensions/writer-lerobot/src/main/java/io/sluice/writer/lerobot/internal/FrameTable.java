package io.sluice.writer.lerobot.internal;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Maps;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/** Turns provisional frames into the rows of {@code data/}, and keeps their statistics. */
final class FrameTable {
    /** The numbers that the statistics of all features may keep for the dataset, and again for an episode. */
    private static final long ROOM = 4 << 20;

    private static final Type IMAGE = Type.struct(Field.of("bytes", Type.BINARY), Field.of("path", Type.STRING));

    private final double fps;
    private final List<String> images;
    private final Catalogue catalogue;
    private final List<Feature> features;
    private final boolean keepsTimes;
    private final Map<String, Extent> extents = new HashMap<>();
    private final Map<String, Distribution> whole;
    private Map<String, Distribution> episode = Map.of();
    private int done;

    FrameTable(List<Recorded> parts, List<String> images, Catalogue catalogue) {
        Blueprint blueprint = parts.get(0).blueprint();
        fps = blueprint.fps();
        this.images = images;
        this.catalogue = catalogue;
        features = new ArrayList<>(blueprint.features().values());
        parts.forEach(part -> part.extents()
                .forEach((name, extent) -> extents.computeIfAbsent(name, unused -> new Extent(extent.least.length))
                        .add(extent)));
        keepsTimes = parts.stream().anyMatch(Recorded::hasOwnTimes);
        if (keepsTimes) {
            if (features.stream().anyMatch(feature -> feature.name().equals(Layout.SOURCE_TIMESTAMP))) {
                throw new OptionException(
                        "the source's times are kept as source_timestamp, which is a feature already; rename that with renameFeature");
            }
            features.add(Feature.scalar(Layout.SOURCE_TIMESTAMP, parts.get(0).timeType()));
            extents.put(Layout.SOURCE_TIMESTAMP, requireNonNull(extents.get(Layout.TIMESTAMP)));
        }
        long frames = parts.stream().mapToLong(Recorded::frames).sum();
        int longest = parts.stream().flatMap(part -> part.lengths().stream()).reduce(0, Math::max);
        addIndex(Layout.TIMESTAMP, Type.FLOAT32, longest / fps);
        addIndex("frame_index", Type.INT64, longest);
        addIndex(
                "episode_index",
                Type.INT64,
                parts.stream().mapToInt(part -> part.lengths().size()).sum());
        addIndex("index", Type.INT64, (double) frames);
        addIndex("task_index", Type.INT64, (double)
                parts.stream().mapToLong(part -> part.tasks().size()).sum());
        whole = distributionsOf(frames);
    }

    private void addIndex(String name, Type type, double greatest) {
        features.add(Feature.scalar(name, type));
        extents.put(name, Extent.upTo(greatest));
    }

    private Map<String, Distribution> distributionsOf(long frames) {
        List<Feature> counted = features.stream().filter(Feature::hasStatistics).toList();
        long widths = counted.stream().mapToLong(Feature::width).sum();
        Map<String, Distribution> byName = new LinkedHashMap<>();
        for (Feature feature : counted) {
            long vectors =
                    feature.shape().stream().mapToLong(Integer::longValue).reduce(frames, Math::multiplyExact)
                            / feature.width();
            byName.put(
                    feature.name(),
                    new Distribution(
                            frames,
                            vectors,
                            requireNonNull(extents.get(feature.name())),
                            ROOM * feature.width() / widths));
        }
        return byName;
    }

    List<Feature> features() {
        return features;
    }

    boolean keepsTimes() {
        return keepsTimes;
    }

    /** The features that hold NaN or an infinity. */
    List<String> nonFinite() {
        return whole.keySet().stream()
                .filter(name -> requireNonNull(extents.get(name)).nonFinite() > 0)
                .toList();
    }

    /** Those of the files, which tell {@code datasets} the features. */
    List<Setting> settings() {
        ObjectNode footer = Json.object();
        ObjectNode described = footer.putObject("info").putObject("features");
        images.forEach(name -> described.putObject(name).put("_type", "Image"));
        for (Feature feature : features) {
            ObjectNode entry = feature.forDatasets();
            if (entry != null) {
                described.set(feature.name(), entry);
            }
        }
        return List.of(Setting.of("footer", "huggingface=" + footer));
    }

    void start(int length) {
        episode = distributionsOf(length);
        done = 0;
    }

    /** Takes the next frames of the current episode. */
    Block number(Block run) {
        int count = run.rowCount();
        List<Field> fields = new ArrayList<>();
        List<Column> columns = new ArrayList<>();
        for (String camera : images) {
            fields.add(Field.of(camera, IMAGE));
            columns.add(new StructColumn(
                    IMAGE, count, null, List.of(run.column(camera), Column.nulls(Type.STRING, count))));
        }
        for (Feature feature : features) {
            Column values = valuesOf(feature.name(), run).cast(feature.field().type());
            fields.add(feature.field());
            columns.add(values);
            if (feature.hasStatistics()) {
                double[] numbers = Numbers.of(values);
                requireNonNull(whole.get(feature.name())).add(numbers);
                requireNonNull(episode.get(feature.name())).add(numbers);
            }
        }
        done += count;
        return new Block(Schema.of(fields), count, columns);
    }

    private Column valuesOf(String name, Block run) {
        int count = run.rowCount();
        return switch (name) {
            case Layout.TIMESTAMP -> timestamps(count);
            case "frame_index" -> integers(count, row -> (long) done + row);
            case "episode_index" -> integers(count, row -> catalogue.episodes() - 1);
            case "index" -> integers(count, row -> catalogue.episodeStart() + done + row);
            case "task_index" ->
                integers(count, row -> catalogue.indexOf(run.column(Layout.TASK).text(row)));
            default -> run.column(keepsTimes && name.equals(Layout.SOURCE_TIMESTAMP) ? Layout.TIMESTAMP : name);
        };
    }

    private Column timestamps(int count) {
        ColumnBuilder times = ColumnBuilder.of(Type.FLOAT32);
        for (int row = 0; row < count; row++) {
            times.addDouble((float) ((done + row) / fps));
        }
        return times.build();
    }

    private static Column integers(int count, IntToLongFunction ofRow) {
        ColumnBuilder integers = ColumnBuilder.of(Type.INT64);
        for (int row = 0; row < count; row++) {
            integers.addLong(ofRow.applyAsLong(row));
        }
        return integers.build();
    }

    Map<String, Map<String, double[]>> episodeStatistics() {
        return Maps.transformValues(episode, Distribution::statistics);
    }

    Map<String, Map<String, double[]>> statistics() {
        return Maps.transformValues(whole, Distribution::statistics);
    }
}
