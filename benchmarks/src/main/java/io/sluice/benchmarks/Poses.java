package io.sluice.benchmarks;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.DeriveLens;
import io.sluice.lens.IndexColumn;
import io.sluice.lens.TableOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** A table of poses, and the lens that makes transforms of it. */
final class Poses {
    static final int BLOCK_ROWS = 100_000;

    private static final List<String> POSE =
            List.of("A_pos_x", "A_pos_y", "A_pos_z", "A_quat_x", "A_quat_y", "A_quat_z", "A_quat_w");

    private Poses() {}

    /** A pose at 1 kHz whose seven float64 values each wander at random. */
    static void write(Path file, int rows) throws IOException {
        List<Field> fields = new ArrayList<>(List.of(Field.of("timestamp", Type.INT64)));
        POSE.forEach(name -> fields.add(Field.of(name, Type.FLOAT64)));
        Random random = new Random(1);
        double[] pose = new double[POSE.size()];
        Path numbers = Files.write(
                file.resolveSibling("blocks.jsonl"),
                IntStream.range(0, rows / BLOCK_ROWS)
                        .mapToObj("{\"n\":%d}"::formatted)
                        .toList());
        Sluice.readJsonl(numbers, ReadOptions.batchSize(1))
                .mapTable(one -> block(Schema.of(fields), one.row(0).getLong("n") * BLOCK_ROWS, pose, random))
                .writeParquet(file);
        Files.delete(numbers);
    }

    private static Block block(Schema schema, long firstRow, double[] pose, Random random) {
        List<ColumnBuilder> columns = schema.fields().stream()
                .map(field -> ColumnBuilder.of(field.type()))
                .toList();
        for (int row = 0; row < BLOCK_ROWS; row++) {
            columns.get(0).addLong(1_700_000_000_000_000L + 1000 * (firstRow + row));
            for (int i = 0; i < pose.length; i++) {
                pose[i] += 0.001 * random.nextGaussian();
                columns.get(1 + i).addDouble(pose[i]);
            }
        }
        return new Block(
                schema, BLOCK_ROWS, columns.stream().map(ColumnBuilder::build).toList());
    }

    static ChunkStream chunksOf(Pipeline table) {
        return Chunks.stream(
                        table, TableOptions.defaults().indexColumns(IndexColumn.timestamp("timestamp", Unit.MICROS)))
                .lenses(DeriveLens.of("data")
                        .outputEntity("/pose")
                        .toTranslation("pos_x", "pos_y", "pos_z")
                        .toQuaternion("quat_x", "quat_y", "quat_z", "quat_w"));
    }
}
