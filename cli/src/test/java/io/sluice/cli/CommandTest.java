package io.sluice.cli;

import static io.sluice.cli.Run.output;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.sluice.Sluice;
import io.sluice.cli.internal.Main;
import io.sluice.data.Video;
import io.sluice.episodes.Png;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandTest {
    @TempDir
    Path dir;

    private Path trips;

    @BeforeEach
    void writeSample() throws IOException {
        trips = Files.writeString(dir.resolve("trips.csv"), "id,fare,payment\n1,12.5,card\n2,,现金\n3,30,\033[31mred\n");
    }

    @Test
    void theSummaryNamesTheColumnsThatSparkWillRefuse() {
        String half = "dtypes=fare=float16";

        assertThat(output("convert", trips, "-o", dir.resolve("a.parquet"), "-r", half))
                .endsWith("\nSpark will refuse or misread 'fare'; see --readable-by spark\n");
        assertThat(output("convert", trips, "-o", dir.resolve("b.parquet"), "-r", half, "--readable-by", "spark"))
                .hasLineCount(1);
    }

    @Test
    void convertsChecksAndPrints() {
        Path parquet = dir.resolve("out.parquet");
        Path jsonl = dir.resolve("out.jsonl");

        assertThat(output("convert", trips, "-o", parquet, "--compression", "gzip", "--compression-level", 9))
                .contains("3 rows", "ratio", "/s");
        output("convert", parquet, "-o", jsonl, "--workers", 3);

        assertThat(output("check", parquet)).isEqualTo("3 rows\n");
        assertThat(jsonl).usingCharset(UTF_8).hasContent(output("cat", trips));
        assertThat(output("cat", parquet, "--where", "fare > 10 and payment = 'card'", "--columns", "payment,id"))
                .isEqualTo("{\"payment\":\"card\",\"id\":1}\n");
    }

    @Test
    void headAlignsWideLettersAndObeysNoEscape() {
        assertThat(output("head", trips)).isEqualTo("""
               id     fare  payment
            int64  float64  string
            ─────  ───────  ─────────────
                1     12.5  card
                2        ∅  现金
                3     30.0  \\u001b[31mred
            """);
        assertThat(output("head", trips, "-n", 2, "--max-rows", 1)).hasLineCount(4);
        assertThat(output("head", trips, "--columns", "payment,id", "-n", 2))
                .contains("card         1\n现金         2\n");
    }

    @Test
    void headShowsPicturesAndArraysByTheirShapes() {
        byte[] png = new Png(5, 4, 1, 1).encode(new byte[20], 0);
        @SuppressWarnings("ArrayRecordComponent")
        record Sample(byte[] picture, List<byte[]> clip, byte[] blob, int[][] depth, int[] pose, Video video) {}
        Path file = dir.resolve("samples.parquet");
        int[][] depth = new int[3][7];
        Sluice.fromRows(List.of(new Sample(
                        png, List.of(png, png), new byte[30], depth, new int[] {1, 2}, Video.ofFile("a.mp4"))))
                .writeParquet(file);

        assertThat(output("head", file))
                .contains("  2 × <PNG 5×4, " + png.length + " B>  ", "<30 B>", "<3×7 int32>", "[1,2]", "a.mp4");
    }

    @Test
    void headShowsPicturesInMapsAndAfterNulls() {
        byte[] png = new Png(5, 4, 1, 1).encode(new byte[20], 0);
        record Sample(Map<String, byte[]> views, List<byte[]> clip, Map<String, Integer> counts) {}
        Path file = dir.resolve("samples.parquet");
        Sluice.fromRows(List.of(
                        new Sample(Map.of(), List.of(), Map.of("n", 1)),
                        new Sample(Map.of("top", png), Arrays.asList(null, png), Map.of())))
                .writeParquet(file);

        String picture = "<PNG 5×4, " + png.length + " B>";
        assertThat(output("head", file)).contains("{top: " + picture + "}", "2 × " + picture, "{\"n\":1}");
    }

    @Test
    void inspectEndsWithACommandThatKeepsNamesAndHidesSecrets() throws IOException {
        Path file = Files.copy(trips, dir.resolve("it's $HOME.txt"));

        assertThat(output("inspect", file, "--format", "csv", "-r", "delimiter=,", "-r", "storageOptions=region=x"))
                .endsWith("\nsluice convert '" + dir + "/it'\\''s $HOME.txt' --format csv -r delimiter=,"
                        + " -r storageOptions=... -o out.parquet\n");
        assertThat(output("inspect", trips)).endsWith("\nsluice convert " + trips + " -o trips.parquet\n");
    }

    @Test
    void inspectOfLikeFilesEndsWithACommandForAll() throws IOException {
        Path folder = Files.createDirectory(dir.resolve("demos"));
        Path first = Files.copy(Formats.HDF5.sample(), folder.resolve("a.hdf5"));
        Files.copy(first, folder.resolve("b.hdf5"));

        assertThat(output("inspect", folder))
                .contains("\nAll 2 as one table:\nsluice convert " + folder + " -r ")
                .endsWith(" -r filePathColumn=file_path -o demos.parquet\n");
        assertThat(output("inspect", first)).doesNotContain("as one table");

        Files.copy(Formats.PACKED_HDF5.sample().resolveSibling("chunks-latest.h5.gz"), folder.resolve("c.h5.gz"));
        assertThat(output("inspect", folder)).contains("c.h5.gz: HDF5").doesNotContain("as one table");
    }

    @Test
    void statsCountsNanAndCatQuotesIt() throws IOException {
        Path file = Files.writeString(dir.resolve("nan.jsonl"), "{\"x\":NaN,\"l\":[NaN,1.5,NaN]}\n{\"x\":2.5}\n");

        assertThat(output("stats", file))
                .containsPattern("nulls +NaN +distinct")
                .containsPattern("x +float64 +0 +1 +2 +2.5 +2.5")
                .containsPattern("l +list<float64> +1 +2 ");
        assertThat(output("cat", file)).startsWith("{\"x\":\"NaN\"");
    }

    @Test
    void reportsSchemaPlanStatsAndPlugins() {
        assertThat(output("schema", trips)).isEqualTo("id       int64\nfare     float64\npayment  string\n");
        assertThat(output("schema", trips, "--json", "--columns", "id"))
                .isEqualTo(
                        "{\"fields\":[{\"name\":\"id\",\"type\":\"int64\",\"nullable\":true,\"metadata\":{}}],\"metadata\":{}}\n");
        assertThat(output("plan", trips, "-r", "num_shards=2")).contains("trips.csv [0, 26)", "trips.csv [26, 52)");
        assertThat(output("plan", trips, "--json")).contains("\"start\":0,\"end\":52");
        assertThat(output("plan", trips, "--where", "fare > 1", "--columns", "fare"))
                .contains("  columns: fare\n  may skip rows unless: gt(fare, 1)\n");
        assertThat(output("stats", trips)).containsPattern("fare +float64 +1 +2 +12.5 +30.0 +█·+█");
        assertThat(output("plugins")).contains("csv", "jsonl", "parquet", "file");
        assertThat(output("plugins", "csv")).contains("delimiter=CHAR", "maxRows=N");
        assertThat(output("completion"))
                .contains("--overwrite", "--where", "\"jsonl\"", "\"zstd\"")
                .doesNotContain("+o default");
        assertThat(output("convert", "--help")).contains("--compression=zstd|snappy");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " | ", quoteCharacter = '~', textBlock = """
        convrt IN | 2 | did you mean 'convert'
        convert IN -o OUT --overwrit | 2 | did you mean '--overwrite'
        convert IN -o OUT --columns fair | 2 | did you mean 'fare'
        convert IN -o OUT --where fair>1 | 2 | did you mean 'fare'
        convert IN -o OUT -r delimeter=; | 2 | did you mean 'delimiter'
        convert IN -o OUT --format cvs | 2 | did you mean 'csv'
        convert IN -o OUT --compression rar | 2 | zstd, snappy
        convert IN -o OUT --workers 0 | 2 | at least 1
        convert IN -o OUT.xlsx | 2 | no writer
        convert IN | 2 | --output
        convert IN.gone -o OUT | 1 | trips.csv.gone: no such file
        convert IN -o OUT --format parquet | 1 | trips.csv: not a Parquet file
        convert IN -o OUT -r dtypes=fare=int8 | 1 | trips.csv: line 2, column 'fare'
        convert IN -o OUT --plugin-path IN.gone | 1 | --plugin-path
        """)
    void badInputGivesOneLineAnExitCodeAndNoOutput(String command, int code, String message) {
        Run run = Run.of(Splitter.on(' ')
                .splitToStream(command)
                .map(word -> word.replaceAll("^IN", trips.toString()).replaceAll("^OUT", dir + "/out"))
                .toArray());

        assertThat(run.err()).contains(message).hasLineCount(1);
        assertThat(run.code()).isEqualTo(code);
        assertThat(run.out()).isEmpty();
        assertThat(dir.toFile().list()).containsExactly("trips.csv");
    }

    @Test
    void brokenPluginIsReportedAndTheOthersWork() throws IOException {
        Path services = Files.createDirectories(dir.resolve("plugins/META-INF/services"));
        Files.writeString(services.resolve("io.sluice.spi.Reader"), "com.example.Absent\n");

        Run run = Run.of("check", trips, "--plugin-path", dir.resolve("plugins"));

        assertThat(run.out()).isEqualTo("3 rows\n");
        assertThat(run.err()).contains("warning", "com.example.Absent");
    }

    @Test
    void detectsAndSettlesStandardInput() throws Exception {
        Process process = start("cat", "-");
        try (OutputStream in = new GZIPOutputStream(process.getOutputStream())) {
            in.write(("{\"a\":1}\n".repeat(50_000) + "{\"a\":0.5}\n").getBytes(UTF_8));
        }

        assertThat(new String(process.getInputStream().readAllBytes(), UTF_8))
                .startsWith("{\"a\":1.0}\n")
                .hasLineCount(50_001);
        assertThat(process.waitFor()).isZero();
    }

    @Test
    void closedPipeEndsItQuietly() throws Exception {
        Process process = start(
                "cat",
                Files.writeString(dir.resolve("long.csv"), "a\n" + "1\n".repeat(500_000))
                        .toString());
        process.getInputStream().close();

        assertThat(process.getErrorStream()).isEmpty();
        assertThat(process.waitFor()).isZero();
    }

    private static Process start(String... words) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + File.separator + "bin" + File.separator + "java",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(words));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
        return builder.start();
    }
}
