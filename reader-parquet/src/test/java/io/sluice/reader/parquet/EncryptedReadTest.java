package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static io.sluice.reader.parquet.Fixtures.stored;
import static io.sluice.reader.parquet.Fixtures.write;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.expr.Expr;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.crypto.ColumnEncryptionProperties;
import org.apache.parquet.crypto.FileEncryptionProperties;
import org.apache.parquet.crypto.ParquetCipher;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.hadoop.metadata.ColumnPath;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stored files are pyarrow's, from src/test/python/make_encrypted.py. */
class EncryptedReadTest {
    private static final byte[] FOOTER = "0123456789abcdef".getBytes(UTF_8);
    private static final byte[] SECRET = "0123456789abcdef0123456789ABCDEF".getBytes(UTF_8);
    private static final Setting KEYS = ParquetReadOptions.decryptionKeys(Map.of("footer", FOOTER, "secret", SECRET));
    private static final Setting FOOTER_ONLY = ParquetReadOptions.decryptionKeys(Map.of("footer", FOOTER));

    @TempDir
    Path dir;

    private static Pipeline read(String name, Setting... settings) {
        return Sluice.read(stored("encrypted/" + name), settings);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "uniform",
                "ctr",
                "signed",
                "aad_stored",
                "v2",
                "double_wrapped",
                "single_wrapped_signed",
                "external"
            })
    void readsWhatPyarrowEncrypts(String name) {
        Expr filter = Expr.parse("id between 50 and 60 or name = 'name3'");

        assertThat(rows(read(name, KEYS))).isEqualTo(rows(read("plain")));
        assertThat(rows(read(name, KEYS).filter(filter)))
                .isEqualTo(rows(read("plain").filter(filter)));
        assertThatThrownBy(() -> read(name).check()).hasMessageContainingAll("encrypted", "decryptionKeys");
        assertThatThrownBy(() -> read(name, ParquetReadOptions.decryptionKeys(Map.of("footer", SECRET)))
                        .check())
                .hasMessageContainingAll(name + ".parquet", "no key in decryptionKeys")
                .hasMessageNotContaining("0123456789");
    }

    @Test
    void columnsWhoseKeysAreAtHandAreRead() {
        List<String> ids = rows(read("plain").select("id"));

        assertThat(rows(read("single_wrapped_signed").select("id"))).isEqualTo(ids);
        assertThat(rows(read("double_wrapped", FOOTER_ONLY).select("id"))).isEqualTo(ids);
        assertThatThrownBy(() -> read("double_wrapped", FOOTER_ONLY).check())
                .hasMessageContainingAll("name", "decryptionKeys");
    }

    @Test
    void theAadPrefixMustBeTheFilesOwn() {
        Setting other = ParquetReadOptions.expectedAadPrefix("other");

        assertThat(read("aad_supplied", KEYS, ParquetReadOptions.expectedAadPrefix("people"))
                        .check())
                .isEqualTo(200);
        assertThatThrownBy(() -> read("aad_supplied", KEYS).check()).hasMessageContaining("expectedAadPrefix");
        for (String name : List.of("aad_supplied", "aad_stored", "uniform")) {
            assertThatThrownBy(() -> read(name, KEYS, other).check()).hasMessageContaining("AAD prefix");
        }
    }

    @Test
    void aPlainFileDoesNotPassForAnEncryptedOne() {
        assertThatThrownBy(() -> read("plain", KEYS).check()).hasMessageContaining("allowUnencrypted");
        assertThat(read("plain", KEYS, ParquetReadOptions.ALLOW_UNENCRYPTED.is(true))
                        .check())
                .isEqualTo(200);
    }

    @Test
    void keysComeFromAFileAndExternalMaterialIsMissed() throws IOException {
        Path keys = Files.writeString(dir.resolve("keys"), HexFormat.of().formatHex(FOOTER));
        Setting setting = Setting.of("decryption-keys", keys.toString());
        Path alone = Files.copy(stored("encrypted/external"), dir.resolve("external.parquet"));

        assertThat(read("uniform", setting).check()).isEqualTo(200);
        assertThatThrownBy(() -> Sluice.read(alone, setting).check()).hasMessageContaining("_KEY_MATERIAL_FOR_");
    }

    @ParameterizedTest
    @ValueSource(strings = {"uniform", "signed"})
    void aChangedByteNeverChangesARow(String name) throws IOException {
        byte[] bytes = Files.readAllBytes(stored("encrypted/" + name));
        List<String> expected = rows(read("plain"));
        int refused = 0;
        for (int at = 0; at < bytes.length; at += 37) {
            byte[] changed = bytes.clone();
            changed[at] ^= 0x10;
            Path file = Files.write(dir.resolve("a.parquet"), changed);
            try {
                assertThat(rows(Sluice.readParquet(file, KEYS))).isEqualTo(expected);
            } catch (DataException e) {
                assertThat(e).hasMessageContaining("a.parquet");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(bytes.length / 37 / 2);
    }

    @ParameterizedTest
    @CsvSource({
        "PARQUET_1_0,AES_GCM_V1",
        "PARQUET_1_0,AES_GCM_CTR_V1",
        "PARQUET_2_0,AES_GCM_V1",
        "PARQUET_2_0,AES_GCM_CTR_V1"
    })
    void readsWhatParquetJavaEncrypts(WriterVersion version, ParquetCipher cipher) throws IOException {
        FileEncryptionProperties properties = FileEncryptionProperties.builder(FOOTER)
                .withAlgorithm(cipher)
                .withEncryptedColumns(Map.of(
                        ColumnPath.get("s"),
                        ColumnEncryptionProperties.builder("s").withKey(SECRET).build()))
                .withCompleteColumnEncryption()
                .build();
        String fields = "optional binary s (STRING); repeated int32 l;";
        BiConsumer<Group, Integer> fill = (group, row) -> {
            if (row / 60 != 3) {
                group.append("s", "s" + row * 7 % 900).append("l", row % 5).append("l", 1);
            }
        };
        Path plain = write(dir.resolve("plain.parquet"), fields, 900, fill);
        Path file = write(
                dir.resolve("a.parquet"),
                fields,
                900,
                fill,
                builder -> builder.withWriterVersion(version)
                        .withCompressionCodec(CompressionCodecName.SNAPPY)
                        .withBloomFilterNDV("s", 400)
                        .withEncryption(properties));
        Expr filter = Expr.parse("s = 's77'");

        assertThat(rows(Sluice.read(file, KEYS))).isEqualTo(rows(Sluice.read(plain)));
        assertThat(rows(Sluice.read(file, KEYS).filter(filter))).hasSize(1);
    }
}
