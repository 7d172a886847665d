package io.sluice.writer.parquet;

import static io.sluice.writer.parquet.Outputs.filesIn;
import static io.sluice.writer.parquet.Outputs.pipelineOf;
import static io.sluice.writer.parquet.Outputs.settings;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import com.google.common.io.MoreFiles;
import io.sluice.OptionException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.parquet.ParquetReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.column.values.bloomfilter.BloomFilter;
import org.apache.parquet.crypto.FileDecryptionProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EncryptedWriteTest {
    private static final byte[] FOOTER = "0123456789abcdef".getBytes(UTF_8);
    private static final byte[] PII = "0123456789abcdef0123456789ABCDEF".getBytes(UTF_8);
    private static final Map<String, byte[]> KEYS = Map.of("footer", FOOTER, "pii", PII);
    private static final Setting READ_KEYS = ParquetReadOptions.decryptionKeys(KEYS);

    @TempDir
    Path dir;

    /** Its secrets fill a few pages. */
    private static Pipeline people(int rows) {
        return pipelineOf(new Block(
                Schema.of(Field.of("id", Type.INT64), Field.of("kind", Type.STRING), Field.of("email", Type.STRING)),
                rows,
                List.of(
                        Column.of(Type.INT64, LongStream.range(0, rows).boxed().toList()),
                        Column.of(
                                Type.STRING,
                                IntStream.range(0, rows)
                                        .mapToObj(row -> "kind" + row % 2)
                                        .toList()),
                        Column.of(
                                Type.STRING,
                                IntStream.range(0, rows)
                                        .mapToObj(row -> "SECRET" + row + "x".repeat(900))
                                        .toList()))));
    }

    private static Setting[] encrypting(String options) {
        return ObjectArrays.concat(settings(options), EncryptionOptions.encryptionKeys(KEYS));
    }

    private static List<String> rows(Pipeline pipeline) {
        return pipeline.materialize().stream().map(Object::toString).toList();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "",
                "columnKeyId=email=pii",
                "plaintextFooter",
                "plaintextFooter columnKeyId=email=pii plaintextColumns=*",
                "encryptionAlgorithm=AES_GCM_CTR_V1 columnKeyId=email=pii",
                "aadPrefix=people",
                "aadPrefix=people storeAadPrefix=false"
            })
    void parquetJavaReadsItAndNoValueShows(String options) throws IOException {
        Path file = dir.resolve("a.parquet");
        people(3000).writeParquet(file, encrypting(options + " compression=none bloomFilter=email validateRoundTrip"));

        FileDecryptionProperties.Builder keys =
                FileDecryptionProperties.builder().withKeyRetriever(name -> KEYS.get(new String(name, UTF_8)));
        if (options.contains("aadPrefix")) {
            keys.withAADPrefix("people".getBytes(UTF_8));
        }
        org.apache.parquet.ParquetReadOptions reading = org.apache.parquet.ParquetReadOptions.builder()
                .withDecryption(keys.build())
                .usePageChecksumVerification(true)
                .build();
        try (ParquetFileReader reader = ParquetFileReader.open(new LocalInputFile(file), reading)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            ColumnChunkMetaData emails =
                    reader.getRowGroups().get(0).getColumns().get(2);
            BloomFilter bloom = reader.readBloomFilter(emails);
            assertThat(bloom.findHash(bloom.hash(Binary.fromString("SECRET7" + "x".repeat(900)))))
                    .isTrue();
            assertThat(reader.readColumnIndex(emails).getMinValues())
                    .hasSizeGreaterThan(1)
                    .hasSize(reader.readOffsetIndex(emails).getPageCount());
            RecordReader<Group> records = new ColumnIOFactory()
                    .getColumnIO(schema)
                    .getRecordReader(reader.readNextRowGroup(), new GroupRecordConverter(schema));
            for (int row = 0; row < 3000; row++) {
                Group group = records.read();
                assertThat(group.getString("kind", 0) + group.getString("email", 0))
                        .startsWith("kind" + row % 2 + "SECRET" + row + "x");
            }
        }
        assertThat(Files.readString(file, ISO_8859_1)).doesNotContain("SECRET", "0123456789abcdef");
    }

    @Test
    void onlyColumnsThatAreNamedAsPlaintextAreReadWithoutKeys() {
        Path file = dir.resolve("a.parquet");
        people(10).writeParquet(file, encrypting("plaintextFooter plaintextColumns=id columnKeyId=email=pii wrapKeys"));

        assertThat(rows(Sluice.read(file, READ_KEYS))).isEqualTo(rows(people(10)));
        assertThat(rows(Sluice.read(file).select("id")))
                .isEqualTo(rows(people(10).select("id")));
        assertThatThrownBy(() -> Sluice.read(file).select("kind").materialize()).hasMessageContaining("decryptionKeys");
    }

    @Test
    void aChangedByteOfACtrPageFailsItsChecksum() throws IOException {
        Path file = dir.resolve("a.parquet");
        people(100).writeParquet(file, encrypting("encryptionAlgorithm=aes_gcm_ctr_v1 compression=none"));
        byte[] bytes = Files.readAllBytes(file);
        bytes[bytes.length / 2] ^= 1;
        Files.write(file, bytes);

        assertThatThrownBy(() -> Sluice.read(file, READ_KEYS).check()).hasMessageContaining("checksum");
    }

    @Test
    void aFolderHasShardsPartitionsAndASidecarAndIsOverwritten() throws IOException {
        String folder = dir + "/out/";
        Setting[] settings = encrypting("partitionBy=kind plaintextColumns=kind shardSize=3 sidecar overwrite");
        people(20).writeParquet(folder, settings);
        people(10).writeParquet(folder, settings);

        assertThat(Sluice.read(folder, READ_KEYS).check()).isEqualTo(10);
        assertThat(filesIn(dir)).hasSize(5);
    }

    @Test
    void noJournalIsKeptWhileShardsAreWritten() throws IOException {
        Path input = dir.resolve("in.parquet");
        people(24).writeParquet(input);
        for (boolean encrypts : List.of(false, true)) {
            Path parent = Files.createDirectory(dir.resolve("" + encrypts));
            Set<String> staged = new HashSet<>();
            Sluice.read(input, ReadOptions.batchSize(5))
                    .workers(1)
                    .filter(row -> {
                        MoreFiles.fileTraverser().breadthFirst(parent).forEach(path -> staged.add(path.toString()));
                        return true;
                    })
                    .writeParquet(parent + "/out/", encrypts ? encrypting("shardSize=7") : settings("shardSize=7"));
            assertThat(staged.stream().anyMatch(path -> path.contains("journal")))
                    .isNotEqualTo(encrypts);
        }
    }

    /** One shard meets a null list, so the other's footer is written again. */
    @ParameterizedTest
    @ValueSource(strings = {"columnKeyId=v=pii wrapKeys", "plaintextFooter"})
    void aFooterThatIsWrittenAgainStaysEncrypted(String options) {
        Type type = Type.fixedList(Type.STRING, 1);
        Pipeline lists = pipelineOf(new Block(
                Schema.of(Field.of("v", type)), 2, List.of(Column.of(type, Arrays.asList(List.of("SECRET"), null)))));
        lists.writeParquet(dir + "/out/", encrypting(options + " shardSize=1 compression=none"));

        assertThat(rows(Sluice.read(dir + "/out/", READ_KEYS))).isEqualTo(rows(lists));
        assertThat(dir.resolve("out/part-00000.parquet")).content(ISO_8859_1).doesNotContain("SECRET");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        partitionBy=kind                                            | folder names
        partitionBy=kind plaintextColumns=* columnKeyId=kind=pii    | folder names
        summary                                                     | in the clear
        resume                                                      | in the clear
        layout=examples                                             | rejects
        columnKeyId=emial=pii plaintextColumns=*                    | emial
        columnKeyId=email=pii plaintextColumns=email                | both
        columnKeyId=email=30313233343536373839616263646566          | not the key
        footerKeyId=30313233343536373839616263646566                | footerKeyId
        storeAadPrefix=false                                        | aadPrefix
        """)
    void whatWouldLeakOrIsMistypedIsRefused(String options, String cause) {
        assertThatThrownBy(() -> people(4).writeParquet(dir + "/out/", encrypting(options)))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining(cause)
                .hasMessageNotContaining("3031323334");
        assertThat(dir).isEmptyDirectory();
    }

    @Test
    void anOptionWithoutKeysDoesNotWriteInTheClear() {
        assertThatThrownBy(() -> people(4).writeParquet(dir.resolve("a.parquet"), settings("columnKeyId=email=pii")))
                .hasMessageContaining("encryptionKeys");
    }

    @Test
    void theFooterSumsUpNoColumnThatItsReadersCannotRead() {
        Path plain = dir.resolve("plain.parquet");
        people(4).writeParquet(plain, settings("footer=email_statistics=SECRET"));
        Sluice.read(plain).writeParquet(dir.resolve("a.parquet"), encrypting("plaintextFooter"));
        Field grade = Field.of("grade", Type.STRING).withCategories(List.of("SECRET"));
        Pipeline grades =
                pipelineOf(new Block(Schema.of(grade), 1, List.of(Column.of(Type.STRING, List.of("SECRET")))));

        assertThat(Sluice.read(dir.resolve("a.parquet")).schema().metadata()).doesNotContainKey("email_statistics");
        assertThatThrownBy(() -> grades.writeParquet(dir.resolve("b.parquet"), encrypting("plaintextFooter")))
                .hasMessageContaining("categories");
        assertThat(grades.writeParquet(dir.resolve("b.parquet"), encrypting("")).rows())
                .isOne();
    }
}
