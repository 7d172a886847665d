package io.sluice.writer.lerobot.internal;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.writer.lerobot.internal.camera.Camera;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;

/** Writes {@code meta/episodes}, some rows at a time. */
final class EpisodeTable {
    private static final int BATCH_ROWS = 64;
    private static final Type NUMBERS = Type.list(Type.FLOAT64);
    private static final Type CHANNELS = Type.list(Type.list(NUMBERS));

    private final Tables files;
    private final Map<String, ColumnBuilder> columns = new LinkedHashMap<>();
    private int rows;
    private int file;

    EpisodeTable(Tables files) {
        this.files = files;
    }

    /** Adds the catalogue's current episode, whose frames are in the data file of this number. */
    void add(
            Catalogue catalogue,
            int dataFile,
            Map<String, Map<String, double[]>> statistics,
            Map<String, Camera.Take> takes,
            Map<String, Column> notes)
            throws IOException {
        put("episode_index", catalogue.episodes() - 1);
        column("tasks", Type.list(Type.STRING)).add(catalogue.episodeTasks());
        put("length", catalogue.frames() - catalogue.episodeStart());
        putFile("data", dataFile / Layout.FILES_IN_CHUNK, dataFile % Layout.FILES_IN_CHUNK);
        put("dataset_from_index", catalogue.episodeStart());
        put("dataset_to_index", catalogue.frames());
        takes.forEach((camera, take) -> {
            if (take.method() != Camera.Method.IMAGES) {
                putFile("videos/" + camera, take.chunkIndex(), take.fileIndex());
                column("videos/" + camera + "/from_timestamp", Type.FLOAT64).addDouble(take.fromS());
                column("videos/" + camera + "/to_timestamp", Type.FLOAT64).addDouble(take.toS());
            }
        });
        statistics.forEach((feature, values) -> putStatistics(feature, values, /* isCamera= */ false));
        takes.forEach((camera, take) -> putStatistics(camera, take.stats().statistics(), /* isCamera= */ true));
        putFile("meta/episodes", file / Layout.FILES_IN_CHUNK, file % Layout.FILES_IN_CHUNK);
        notes.forEach((name, value) -> column(name, value.type()).addFrom(value, 0));
        if (++rows == BATCH_ROWS) {
            flush();
        }
    }

    private ColumnBuilder column(String name, Type type) {
        return columns.computeIfAbsent(name, unused -> ColumnBuilder.of(type));
    }

    private void put(String name, long number) {
        column(name, Type.INT64).addLong(number);
    }

    private void putFile(String folder, int chunk, int inChunk) {
        put(folder + "/chunk_index", chunk);
        put(folder + "/file_index", inChunk);
    }

    private void putStatistics(String feature, Map<String, double[]> statistics, boolean isCamera) {
        statistics.forEach((statistic, numbers) -> {
            Type type = statistic.equals("count") ? Type.list(Type.INT64) : isCamera ? CHANNELS : NUMBERS;
            column("stats/" + feature + "/" + statistic, type).add(shaped(statistic, numbers, isCamera));
        });
    }

    /** A camera has channels x 1 x 1. */
    static List<?> shaped(String statistic, double[] numbers, boolean isCamera) {
        if (statistic.equals("count")) {
            return List.of((long) numbers[0]);
        }
        return DoubleStream.of(numbers)
                .<Object>mapToObj(number -> isCamera ? List.of(List.of(number)) : number)
                .toList();
    }

    private void flush() throws IOException {
        Map<String, Column> built = new LinkedHashMap<>();
        columns.forEach((name, values) -> built.put(name, values.build()));
        Schema schema = Schema.of(built.entrySet().stream()
                .map(column -> Field.of(column.getKey(), column.getValue().type()))
                .toList());
        files.write(new Block(schema, rows, List.copyOf(built.values())));
        file = files.roll();
        columns.clear();
        rows = 0;
    }

    void finish() throws IOException {
        if (rows > 0) {
            flush();
        }
        files.finish();
    }
}
