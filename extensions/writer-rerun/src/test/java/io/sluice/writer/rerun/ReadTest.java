package io.sluice.writer.rerun;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.lens.ChunkStream;
import io.sluice.lens.Chunks;
import io.sluice.lens.DeriveLens;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.writer.rerun.internal.chunk.ChunkDecoder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The fixtures are from Rerun's own SDK. */
class ReadTest {
    private static final Path SDK = Recorded.FIXTURES.resolve("sdk.rrd");
    private static final String ARM = "/world/robot arm";

    @TempDir
    Path dir;

    private Path file(byte[]... parts) throws IOException {
        return Files.write(dir.resolve("in.rrd"), Bytes.concat(parts));
    }

    @Test
    void readsEntitiesTimelinesAndComponentsButNoBlueprint() {
        Recorded read = Recorded.in(SDK);

        assertThat(read.chunks())
                .extracting(chunk -> chunk.schema().entity().toString())
                .containsOnly("/world/robot\\ arm", "/points", "/camera", "/tensor", "/own");
        assertThat(read.timelines(ARM, "Transform3D:translation"))
                .containsExactlyInAnyOrder(
                        new Timeline("step", TimeType.SEQUENCE),
                        new Timeline("elapsed", TimeType.DURATION),
                        new Timeline("clock", TimeType.TIMESTAMP));
        assertThat(read.times(ARM, "Transform3D:translation", "clock"))
                .containsExactly(1_000_000_000_000_000_000L, 1_000_000_000_000_000_001L);
        assertThat(read.cells(ARM, "Transform3D:translation"))
                .containsExactly(List.of(List.of(1f, 2f, 3f)), List.of(List.of(4f, 5f, 6f)));
        assertThat(read.timelines(ARM, "Boxes3D:half_sizes")).isEmpty();
        assertThat(read.cells("points", "Points3D:positions"))
                .extracting(cell -> ((List<?>) cell).size())
                .containsExactly(2, 1);
        assertThat(((List<?>) read.cells("camera", "EncodedImage:blob").get(0)).get(0))
                .isEqualTo(new byte[] {(byte) 0x89, 'P', 'N', 'G'});
        assertThat(read.cells("own", "mood")).containsExactly(List.of("calm"));
    }

    @Test
    void aTensorsUnionIsAStructOfItsMembers() {
        assertThat(Recorded.in(SDK).cells("tensor", "Tensor:data").toString())
                .contains("shape=[1, 2]", "I16=[1, 2]", "U8=null");
    }

    @Test
    void goesThroughALensToParquet() {
        Chunks.read(SDK.toString())
                .lenses(DeriveLens.of("Transform3D:translation").toComponent("height", ".[2]"))
                .write(dir.resolve("out").toString());

        assertThat(Recorded.in(dir.resolve("out")).cells(ARM, "height")).containsExactly(List.of(3f), List.of(6f));
    }

    @Test
    void allOfItIsStoredAsParquetOrAsARecordingAgain() {
        for (String name : List.of("out", "out.rrd")) {
            Chunks.read(SDK.toString()).write(dir.resolve(name).toString());

            assertThat(Recorded.in(dir.resolve(name)).byLayout().values())
                    .containsExactlyInAnyOrderElementsOf(
                            Recorded.in(SDK).byLayout().values());
        }
    }

    @ParameterizedTest
    @CsvSource({"0, 22, 0.22.1", "0, 99, 0.99.1", "1, 31, 1.31.1"})
    void anUnknownVersionIsRefusedByItsNumber(byte major, byte minor, String version) throws IOException {
        byte[] bytes = Files.readAllBytes(SDK);
        bytes[4] = major;
        bytes[5] = minor;
        Path file = file(bytes);

        assertThatThrownBy(() -> Recorded.in(file))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("in.rrd: it is from Rerun " + version);
    }

    @Test
    void anUnknownLayoutOfChunksIsRefusedByItsNumber() {
        Block batch = Block.of(
                Schema.of(Field.of("a", Type.INT8)).withMetadata(Map.of("sorbet:version", "0.2.0")),
                Column.nulls(Type.INT8, 1));

        assertThatThrownBy(() -> ChunkDecoder.decode(batch)).hasMessageContaining("'0.2.0'");
    }

    @Test
    void theKeysOfRerun023GiveTodaysNames() {
        Type scalars = Type.list(Type.FLOAT64);
        Schema schema = Schema.of(
                        Field.of("step", Type.INT64).withMetadata("rerun.kind", "index"),
                        Field.of("Scalar", scalars)
                                .withMetadata("rerun.archetype", "rerun.archetypes.Scalars")
                                .withMetadata("rerun.archetype_field", "scalars"),
                        Field.of("ScalarsIndicator", Type.list(Type.NULL)).withMetadata("rerun.is_indicator", "true"))
                .withMetadata(Map.of("rerun.entity_path", "/a"));
        Block batch = Block.of(
                schema,
                Column.of(Type.INT64, List.of(1)),
                Column.of(scalars, List.of(List.of(2.0))),
                Column.nulls(Type.list(Type.NULL), 1));

        assertThat(ChunkDecoder.decode(batch).orElseThrow().schema())
                .hasToString("/a [step: sequence] [Scalars:scalars: multi float64]");
    }

    @Test
    void oneOfSeveralRecordingsIsChosen() throws IOException {
        Path both = file(Files.readAllBytes(SDK), Files.readAllBytes(Recorded.FIXTURES.resolve("second.rrd")));

        assertThatThrownBy(() -> Recorded.in(both))
                .hasMessageContaining("'first' and 'second'; choose one with -r recording=ID");
        assertThatThrownBy(() -> Recorded.in(both, RerunOptions.recording("secnod")))
                .hasMessageContaining("second");
        assertThat(Recorded.in(both, RerunOptions.recording("second")).chunks()).hasSize(1);
    }

    @Test
    void aFileOfOursIsRefusedWhereverItIsCut() throws IOException {
        Path whole = dir.resolve("whole.rrd");
        ChunkStream.of(List.of()).addStatic("a", Map.of("n", List.of(1))).write(whole.toString());
        byte[] bytes = Files.readAllBytes(whole);

        IntStream.Builder lengths = IntStream.builder();
        for (int start = 12; start < bytes.length - 32; ) {
            int end = start + 16 + LittleEndian.getInt(bytes, start + Long.BYTES);
            lengths.add(start + 1).add(start + 16).add(end - 1).add(end);
            start = end;
        }

        for (int length : lengths.add(bytes.length - 1).build().toArray()) {
            Path cut = file(Arrays.copyOf(bytes, length));
            assertThatThrownBy(() -> Recorded.in(cut), "cut to %d", length)
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("allowTruncated");
        }
        assertThat(Recorded.in(dir.resolve("in.rrd"), RerunOptions.allowTruncated())
                        .cells("a", "n"))
                .hasSize(1);
    }

    @Test
    void readingItAsATableSaysWhatToDo() {
        assertThatThrownBy(() -> Sluice.read(SDK).count()).hasMessageContaining("sluice chunks");
    }
}
