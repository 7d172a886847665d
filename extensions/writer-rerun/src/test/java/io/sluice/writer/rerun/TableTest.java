package io.sluice.writer.rerun;

import static io.sluice.writer.rerun.Recorded.struct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.data.Type;
import io.sluice.episodes.Png;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TableTest {
    private static final String SCALARS = "Scalars:scalars";

    @TempDir
    Path dir;

    private Recorded csv(String text, Setting... settings) throws IOException {
        return Recorded.of(Sluice.read(Files.writeString(dir.resolve("in.csv"), text)), dir, settings);
    }

    @Test
    void eachNumberIsAPlotAndNothingIsLost() throws IOException {
        Recorded table =
                csv("at,speed,id,note\n2024-01-01T00:00:00Z,0.5,9007199254740993,a\n2024-01-01T00:00:01Z,,2,b\n");

        assertThat(table.timelines("speed", SCALARS))
                .containsExactly(new Timeline("at", TimeType.TIMESTAMP), new Timeline("row_index", TimeType.SEQUENCE));
        assertThat(table.cells("speed", SCALARS)).containsExactly(0.5);
        assertThat(table.times("id", SCALARS, "at"))
                .containsExactly(1_704_067_200_000_000_000L, 1_704_067_201_000_000_000L);
        assertThat(table.cells("id", "data")).containsExactly(9007199254740993L, 2L);
        assertThat(table.cells("note", "data")).containsExactly("a", "b");
        assertThat(Frames.firstCells(dir.resolve("out.rrd"), "ViewBlueprint:space_origin"))
                .containsExactly(List.of("/speed"), List.of("/id"));
    }

    @ParameterizedTest
    @CsvSource({
        "timestamp, 1700000000000000, TIMESTAMP, 1700000000000000000",
        "timestamp, 1700000000, TIMESTAMP, 1700000000000000000",
        "timestamp, 170000, SEQUENCE, 170000",
        "time, 50000000000.5, SEQUENCE, 50000000001",
        "time, 0.25, DURATION, 250000000",
        "Time, 1700000000.5, TIMESTAMP, 1700000000500000000",
        "time, 1700000000000.5, TIMESTAMP, 1700000000000500000",
        "t_ms, 20, DURATION, 20000000",
        "stamp_ns, 1700000000000000001, TIMESTAMP, 1700000000000000001"
    })
    void aNumberIsATimeByItsName(String name, String value, TimeType type, long time) throws IOException {
        Recorded table = csv("x," + name + "\n1.5," + value + "\n");

        assertThat(table.timelines("x", SCALARS)).startsWith(new Timeline(name, type));
        assertThat(table.times("x", SCALARS, name)).containsExactly(time);
    }

    @Test
    void aRowWithoutATimeIsKeptByItsNumber() throws IOException {
        Recorded table = csv("time,x\n0.1,1.5\n,2.5\n1e300,3.5\n");

        assertThat(table.times("x", SCALARS, "time")).containsExactly(100_000_000L);
        assertThat(table.times("x", SCALARS, "row_index")).containsExactly(0L, 1L, 2L);
        assertThat(table.plain("index", "time")).containsExactly(0.1, null, 1e300);
    }

    @Test
    void theTimeColumnCanBeNamed() throws IOException {
        String text = "epoch,loss,run\n3,0.5,a\n";

        assertThat(csv(text, RerunOptions.timeColumn("epoch")).times("loss", SCALARS, "epoch"))
                .containsExactly(3L);
        assertThatThrownBy(() -> csv(text, RerunOptions.timeColumn("run"))).hasMessageContaining("'run' is string");
        assertThatThrownBy(() -> csv(text, RerunOptions.timeColumn("epohc"))).hasMessageContaining("epoch");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("in.csv", "out.rrd");
    }

    @Test
    void columnsThatWouldShareAnEntityDoNot() {
        Recorded table =
                Recorded.of(Sluice.fromRows(List.of(struct("a/b", 1.0, "a", struct("b", 2.0), "/", 3.0))), dir);

        assertThat(Stream.of("a/b", "a/b_", "_").map(entity -> table.cells(entity, SCALARS)))
                .containsExactly(List.of(1.0), List.of(2.0), List.of(3.0));
    }

    @Test
    void picturesGoInAsTheyAre() {
        byte[] png = new Png(1, 1, 1, 1).encode(new byte[1], 0);
        Type pixels = Type.fixedList(Type.fixedList(Type.UINT8, 9), 8);
        Object grey = Collections.nCopies(8, Collections.nCopies(9, 7));
        Recorded table = Recorded.of(
                Sluice.fromRows(
                        List.of(struct("shot", png, "raw", grey), struct("shot", new byte[] {1}, "raw", null)),
                        Field.of("raw", pixels)),
                dir);

        assertThat(table.cells("shot", "EncodedImage:blob")).containsExactly(png);
        assertThat(table.cells("shot", "data")).containsExactly(new byte[] {1});
        assertThat((byte[]) table.cells("raw", "Image:buffer").get(0))
                .hasSize(72)
                .containsOnly(7);
        assertThat(table.cells("raw", "Image:format").toString()).contains("width=9, height=8");
    }

    @Test
    void aCompressedNameIsRefusedWithoutBlamingTheClassPath() {
        assertThatThrownBy(() -> Sluice.fromRows(List.of(struct("a", 1))).write(dir + "/out.rrd.gz"))
                .hasMessageContaining("no writer makes files like");
    }

    @Test
    void aFolderIsRefused() {
        assertThatThrownBy(() -> Sluice.fromRows(List.of(struct("a", 1))).writeAs("rerun", dir + "/out/"))
                .hasMessageContaining("one file");
    }
}
