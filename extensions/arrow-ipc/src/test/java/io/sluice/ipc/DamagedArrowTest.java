package io.sluice.ipc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.data.Unit;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DamagedArrowTest {
    @TempDir
    Path dir;

    private static byte[] fixture(String name) throws IOException {
        return Files.readAllBytes(ArrowReadTest.FIXTURES.resolve("read").resolve(name));
    }

    private Pipeline read(byte[] bytes, Setting... settings) throws IOException {
        return Sluice.readAs("arrow", Files.write(dir.resolve("in"), bytes), settings)
                .workers(1);
    }

    private byte[] written(Type type, Object... values) throws IOException {
        List<Map<String, Object>> rows =
                Stream.of(values).map(value -> Map.of("v", value)).toList();
        Sluice.fromRows(rows, Field.of("v", type)).write(dir + "/made.arrows", WriteOptions.overwrite());
        return Files.readAllBytes(dir.resolve("made.arrows"));
    }

    /** Replaces the first occurrence of some bytes, which are spelled in hex. */
    private static byte[] patched(byte[] bytes, String old, String replacement) {
        HexFormat hex = HexFormat.of();
        int at = Bytes.indexOf(bytes, hex.parseHex(old));
        assertThat(at).isNotNegative();
        byte[] copy = bytes.clone();
        System.arraycopy(hex.parseHex(replacement), 0, copy, at, replacement.length() / 2);
        return copy;
    }

    @Test
    void aStreamCutAtAnyByteIsAnError() throws IOException {
        byte[] whole = fixture("deltas.arrows");
        for (int length = 0; length < whole.length; length++) {
            Pipeline cut = read(Arrays.copyOf(whole, length));
            assertThatThrownBy(cut::materialize)
                    .isInstanceOf(DataException.class)
                    .hasMessageContaining("cut");
            assertThatThrownBy(cut::count).isInstanceOf(DataException.class);
        }
    }

    @Test
    void aStreamWithoutItsEndIsReadOnlyWhenAsked() throws IOException {
        byte[] whole = fixture("deltas.arrows");
        byte[] open = Arrays.copyOf(whole, whole.length - 8);

        assertThatThrownBy(read(open)::materialize).hasMessageContaining("allowMissingEnd");
        assertThat(read(open, ArrowIpcOptions.allowMissingEnd()).materialize()).hasSize(7);
        assertThatThrownBy(read(Bytes.concat(open, new byte[512]))::materialize).hasMessageContaining("bytes follow");
    }

    @Test
    void noRowIsLostFromWhatWasJoinedEndToEnd() throws IOException {
        byte[] stream = fixture("deltas.arrows");
        byte[] file = fixture("deltas.arrow");

        assertThat(read(Bytes.concat(stream, stream)).materialize()).hasSize(14);
        assertThatThrownBy(read(Bytes.concat(stream, fixture("polars.arrows")))::materialize)
                .hasMessageContaining("other columns");
        assertThatThrownBy(read(Bytes.concat(file, file))::materialize).hasMessageContaining("joined");
    }

    @Test
    void aLongFileIsNotTakenForTheShorterOneThatWasJoinedToIt() {
        IntFunction<byte[]> batches = count -> {
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            Sluice.fromRows(Collections.nCopies(count << 16, Map.of("v", 1L))).writeArrow(out);
            return out.toByteArray();
        };

        assertThatThrownBy(() ->
                        read(Bytes.concat(batches.apply(4), batches.apply(1))).count())
                .hasMessageContaining("joined");
    }

    @Test
    void wrongValuesAreNamed() throws IOException {
        byte[] text = written(Type.STRING, "é", "abc");
        String offsets = "000000000200000005000000";
        Map<String, byte[]> damaged = Map.of(
                "a string is not valid UTF-8", patched(text, "c3a9616263", "c3a9ff"),
                "not valid UTF-8", patched(text, offsets, "0000000001"),
                "go backwards", patched(text, offsets, "0000000006"),
                "outside their buffer", patched(text, offsets, "000000000200000007"),
                "more digits", patched(written(Type.decimal(4, 0), new BigDecimal(0x1234)), "3412", "1027"),
                "time of day", patched(written(Type.time(Unit.SECONDS), LocalTime.of(23, 59, 59)), "7f5101", "80"));

        for (Map.Entry<String, byte[]> each : damaged.entrySet()) {
            assertThatThrownBy(read(each.getValue())::materialize).hasMessageContainingAll("column 'v'", each.getKey());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"deltas.arrow", "newer.arrow", "polars.arrows"})
    void aChangedByteIsReadOrRefused(String name) throws IOException {
        byte[] whole = fixture(name);
        Random random = new Random(7);
        int refused = 0;
        for (int attempt = 0; attempt < 400; attempt++) {
            byte[] changed = whole.clone();
            changed[random.nextInt(changed.length)] ^= (byte) (1 << random.nextInt(8));
            try {
                read(changed, ReadOptions.MAX_CELL_BYTES.is(1L << 20))
                        .materialize()
                        .forEach(row -> assertThat(row.toString()).startsWith("{"));
            } catch (DataException e) {
                refused++;
            }
        }
        assertThat(refused).isPositive();
    }
}
