package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.pipelineOf;
import static io.sluice.writer.parquet.Outputs.settings;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Sluice;
import io.sluice.WriteResult;
import io.sluice.data.Type;
import io.sluice.testkit.WatchedFolder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.sluice.parquet.format.PageHeader;
import shaded.sluice.parquet.format.Util;

/** Files are changed behind the writer's back, just before it makes them durable. */
class VerificationTest {
    private static final Map<String, Object> ROW = Map.of("note", "a needle");

    @TempDir
    Path dir;

    private void write(String options, UnaryOperator<byte[]> damage) {
        try (WatchedFolder watched = new WatchedFolder(dir)) {
            watched.beforeEachCall(call -> {
                Path staged = dir.resolve(".out.sluice-tmp/output/part-00000.parquet");
                if (call.equals("Draft.seal")) {
                    Files.write(staged, damage.apply(Files.readAllBytes(staged)));
                }
            });
            Sluice.fromRows(List.of(ROW)).writeParquet(watched.url("out/"), settings("compression=none " + options));
        }
    }

    /** Changes one letter, and the page's checksum with it, as a fault before the checksum was taken would. */
    private static byte[] withOneValueChanged(byte[] file) {
        try {
            ByteArrayInputStream pages = new ByteArrayInputStream(file, 4, file.length);
            PageHeader header = Util.readPageHeader(pages);
            int start = file.length - pages.available();
            file[start + header.getCompressed_page_size() - 1] = 'a';
            CRC32 crc = new CRC32();
            crc.update(file, start, header.getCompressed_page_size());
            ByteArrayOutputStream rewritten = new ByteArrayOutputStream();
            Util.writePageHeader(header.setCrc((int) crc.getValue()), rewritten);
            assertThat(rewritten.size()).isEqualTo(start - 4);
            System.arraycopy(rewritten.toByteArray(), 0, file, 4, rewritten.size());
            return file;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void theRoundTripCatchesOneChangedValueThatNothingElseDoes() {
        assertThatThrownBy(() -> write("validateRoundTrip", VerificationTest::withOneValueChanged))
                .hasMessageContainingAll(
                        "out/part-00000.parquet was not written", "column 'note' reads back with other values");
        assertThat(dir).isEmptyDirectory();

        write("", VerificationTest::withOneValueChanged);
        assertThat(Sluice.read(dir.resolve("out")).take(1).get(0).get("note")).isEqualTo("a needla");
    }

    @Test
    void aFileWhoseFooterIsLostIsNeverPublished() {
        assertThatThrownBy(() -> write("", file -> Arrays.copyOf(file, file.length - 1)))
                .hasMessageContaining("was not written");
        assertThat(dir).isEmptyDirectory();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5})
    void soundFilesOfEveryTypePassTheRoundTrip(int seed) {
        RandomTables tables = new RandomTables(seed);
        List<Type> types = Stream.concat(
                        RandomTables.SCALARS.stream().map(Type::parse),
                        Stream.generate(() -> tables.nestedType(3)).limit(6))
                .toList();
        WriteResult result = pipelineOf(tables.block(types, 3_000).slice(seed, 3_000))
                .writeParquet(dir + "/out/", settings("validateRoundTrip shardSize=1300"));
        assertThat(result.rows()).isEqualTo(3_000 - seed);
    }
}
