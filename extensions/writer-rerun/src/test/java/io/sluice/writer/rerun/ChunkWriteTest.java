package io.sluice.writer.rerun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.InstanceOfAssertFactories.LIST;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.EntityPath;
import io.sluice.data.Field;
import io.sluice.data.Row;
import io.sluice.data.Type;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Mapping;
import io.sluice.writer.rerun.internal.chunk.ChunkBuilder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChunkWriteTest {
    @TempDir
    Path dir;

    private static ChunkStream poses(Pipeline table) {
        return Mapping.read(Recorded.EXAMPLES.resolve("poses.yaml")).stream(table);
    }

    private static ChunkStream flight() {
        return poses(Sluice.read(Recorded.EXAMPLES.resolve("flight.csv")));
    }

    private Path write(ChunkStream chunks, String name) {
        Path file = dir.resolve(name);
        chunks.write(file.toString());
        return file;
    }

    private static ChunkStream one(String component, Type type, Object value) {
        return ChunkStream.of(List.of(new ChunkBuilder(EntityPath.parse("a"))
                .value(component, type, value)
                .asStatic()));
    }

    @Test
    void aKnownComponentHasRerunsArchetypeAndType() throws IOException {
        Field field = Frames.batchesIn(write(flight(), "a.rrd")).get(0).schema().field("Transform3D:translation");

        assertThat(field.metadata())
                .containsEntry("rerun:archetype", "rerun.archetypes.Transform3D")
                .containsEntry("rerun:component_type", "rerun.components.Translation3D");
        assertThat(field.type())
                .isEqualTo(Type.list(
                        Type.fixedList(Field.of("element", Type.FLOAT32).withNullable(false), 3)));
    }

    @Test
    void aKnownComponentOfAnotherTypeIsShownRoundedAndKeptExact() throws IOException {
        Path file = write(one("Points3D:positions", Type.list(Type.FLOAT64), List.of(0.1, 2.0, 3.0)), "a.rrd");

        assertThat(Frames.firstCells(file, "Points3D:positions")).containsExactly(List.of(List.of(0.1f, 2f, 3f)));
        assertThat(Recorded.in(file).cells("a", "Points3D:positions")).containsExactly(List.of(List.of(0.1, 2.0, 3.0)));
    }

    @Test
    void aMovingTransformGetsAPathAndAView() throws IOException {
        Path file = write(flight(), "a.rrd");

        assertThat(Frames.firstCells(file, "LineStrips3D:strips"))
                .singleElement(LIST)
                .singleElement(LIST)
                .hasSize(120)
                .startsWith(List.of(2f, 0f, 0f));
        assertThat(Frames.firstCells(file, "ViewBlueprint:class_identifier")).containsExactly(List.of("3D"));
    }

    @Test
    void theFooterSaysWhereAndWhenEachChunkIs() throws IOException {
        Path file = write(flight(), "a.rrd");
        Row first = Frames.manifestIn(file).row(0);

        assertThat(first.get("chunk_entity_path")).isEqualTo("/pose");
        assertThat(first.getLong("timestamp:Transform3D:quaternion:num_rows")).isEqualTo(120);
        assertThat(first.get("timestamp:end")).hasToString("2023-11-14T22:13:25.950");
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        assertThat(bytes.getLong(first.getInt("chunk_byte_offset") - Long.BYTES))
                .isEqualTo(first.getLong("chunk_byte_size"));
    }

    @Test
    void aLargeInputIsCompressedToTheSameBytesByAnyWorkers() throws IOException {
        List<String> lines = new ArrayList<>(
                Files.readAllLines(Recorded.EXAMPLES.resolve("flight.csv")).subList(0, 1));
        IntStream.range(0, 300_000).forEach(i -> lines.add(i + "," + i % 97 + ",2,3,0,0,0,1," + i));
        Pipeline table = Sluice.read(Files.write(dir.resolve("poses.csv"), lines));

        Path one = write(poses(table.workers(1)), "one.rrd");
        table.workers(1).write(dir.resolve("table1.rrd").toString());
        table.workers(7).write(dir.resolve("table7.rrd").toString());

        assertThat(write(poses(table.workers(7)), "seven.rrd")).hasSameBinaryContentAs(one);
        assertThat(dir.resolve("table7.rrd")).hasSameBinaryContentAs(dir.resolve("table1.rrd"));
        assertThat(Files.size(one)).isLessThan(300_000L * 20);
        assertThat(Recorded.in(one).times("pose", "Transform3D:translation", "timestamp"))
                .isEqualTo(
                        LongStream.range(0, 300_000).map(i -> i * 1000).boxed().toList());
        assertThat(Frames.firstCells(one, "LineStrips3D:strips"))
                .singleElement(LIST)
                .singleElement(LIST)
                .hasSizeBetween(2000, 4097);
    }

    @Test
    void otherDataIsAnotherRecording() throws IOException {
        Path first = write(one("n", Type.INT8, 1), "a.rrd");
        Files.write(first, Files.readAllBytes(write(one("n", Type.INT8, 2), "b.rrd")), StandardOpenOption.APPEND);

        assertThatThrownBy(() -> Recorded.in(first)).hasMessageContaining("several recordings");
    }

    @Test
    void aFailureLeavesTheOldFileAlone() throws IOException {
        Path file = write(flight(), "a.rrd");
        byte[] old = Files.readAllBytes(file);
        ChunkStream failing = ChunkStream.merge(flight(), flight().map(chunk -> {
            throw new DataException("no more");
        }));

        assertThatThrownBy(() -> flight().write(file.toString())).hasMessageContaining("overwrite");
        assertThatThrownBy(() -> failing.write(file.toString(), WriteOptions.overwrite()))
                .hasMessageContaining("no more");

        assertThat(file).hasBinaryContent(old);
        assertThat(dir.toFile().list()).containsExactly("a.rrd");
    }

    @Test
    void theFilesOfOneRecordingShareNoChunkId() throws IOException {
        List<String> ids = new ArrayList<>();
        for (int value = 0; value < 2; value++) {
            Path file = dir.resolve(value + ".rrd");
            one("n", Type.INT8, value).write(file.toString(), RerunOptions.recordingId("run"));
            String id = Frames.batchesIn(file).get(0).schema().metadata().get("rerun:id");
            assertThat(id)
                    .isEqualTo("chunk_"
                            + HexFormat.of().formatHex((byte[])
                                    Frames.manifestIn(file).row(0).get("chunk_id")));
            ids.add(id);
        }
        assertThat(ids).doesNotHaveDuplicates();
    }
}
