package io.sluice.reader.hf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Splitter;
import com.google.common.collect.ObjectArrays;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Field;
import io.sluice.expr.Expr;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HfDatasetTest {
    private HubServer hub;
    private Path main;
    private Path converted;

    @BeforeEach
    void start(@TempDir Path dir) throws IOException {
        hub = new HubServer(dir);
        main = hub.commit("org/name", "main");
        converted = hub.commit("org/name", "refs/convert/parquet");
    }

    @AfterEach
    void stop() {
        hub.close();
    }

    private Pipeline read(Setting... settings) {
        return Sluice.readHfDataset(
                "org/name", ObjectArrays.concat(ReadOptions.storageOptions(hub.options()), settings));
    }

    /** Adds a file of three rows to the conversion. The Hub's list does not show which folder it is in. */
    private void convert(String config, String split, String folder, int firstId, Setting... settings) {
        hub.conversion = requireNonNullElse(hub.conversion, new TreeMap<>());
        List<String> urls = hub.conversion
                .computeIfAbsent(config, unused -> new TreeMap<>())
                .computeIfAbsent(split, unused -> new ArrayList<>());
        Samples.episodes(firstId, 3, 4)
                .writeParquet(converted.resolve("%s/%s/%04d.parquet".formatted(config, folder, urls.size())), settings);
        urls.add("%s/api/datasets/org/name/parquet/%s/%s/%d.parquet".formatted(hub.url(), config, split, urls.size()));
    }

    private void own(String path, String text) throws IOException {
        Samples.write(main.resolve(path), text.getBytes(UTF_8));
    }

    @Test
    void readsTheConvertedFilesOfASplit() throws IOException {
        own("train.tar", "");
        own("test.tar", "");
        convert("default", "train", "train-part0", 0);
        convert("default", "train", "train-part1", 3);
        convert("default", "test", "test", 10);
        assertThat(Samples.ids(read())).containsExactly(0L, 1L, 2L, 3L, 4L, 5L);
        assertThat(Samples.ids(read(HfOptions.split("test"), HfOptions.timeout(5), ReadOptions.maxRows(2))))
                .containsExactly(10L, 11L);
        assertThat(read(ReadOptions.filter(Expr.parse("episode_id > 3")), ReadOptions.columnsToRead("note"))
                        .materialize())
                .hasToString("[{\"note\":\"take 4\"}, {\"note\":\"take 5\"}]");
        assertThat(read(ReadOptions.numShards(2), HfOptions.splitRowGroups()).listShards())
                .hasSize(2);
    }

    @Test
    void anUnknownConfigOrSplitListsTheRealOnes() throws IOException {
        convert("en", "train", "train", 0);
        convert("fr", "train", "train", 7);
        own("train.tar", "");
        own("README.md", "---\nconfigs:\n- config_name: en\n- config_name: fr\n---");
        assertThatThrownBy(read()::count).hasMessageContaining("one of en, fr");
        assertThatThrownBy(read(HfOptions.config("de"))::count).hasMessageContaining("no config 'de'; it has en, fr");
        assertThatThrownBy(read(HfOptions.config("en"), HfOptions.split("dev"))::count)
                .hasMessageContaining("no split 'dev'; it has train");
        own("README.md", "---\nconfigs:\n- config_name: en\n- config_name: fr\n  default: true\n---\n# Name");
        assertThat(Samples.ids(read())).startsWith(7L);
    }

    @Test
    void aCardMayHaveAnEmojiAtAnyOffset() throws IOException {
        own("rows.jsonl", "{\"episode_id\":40}");
        own("others.jsonl", "{\"episode_id\":50}");
        for (String start : List.of("a", "ab")) {
            own(
                    "README.md",
                    "---\npretty_name: " + start + "🤗".repeat(1500)
                            + "\nconfigs:\n- config_name: default\n  data_files: rows.jsonl\n---");
            assertThat(Samples.ids(read())).containsExactly(40L);
        }
    }

    @Test
    void aPartialConversionIsNeverTakenForTheSplit() throws IOException {
        convert("default", "train", "partial-train", 0);
        own("train.txt", "");
        assertThatThrownBy(read()::count).hasMessageContaining("only a part of the split 'train'");
        Files.delete(main.resolve("train.txt"));
        own("data/train-0.jsonl", "{\"episode_id\":40}");
        own("data/test-0.jsonl", "{\"episode_id\":50}");
        assertThat(Samples.ids(read())).containsExactly(40L);
    }

    @Test
    void webDatasetShardsAreReadWhereNoWholeConversionIs() throws IOException {
        own(
                "README.md",
                "---\ndataset_info: {features: [{name: __url__, dtype: string}, {name: jpg, dtype: image}]}\n---");
        for (String name : List.of("train-0.tar", "train-1.tar.gz", "test-0.tar")) {
            Sluice.fromRows(List.of(Map.of("__key__", name.substring(0, name.indexOf('.')), "jpg", new byte[] {1})))
                    .write(main.resolve(name));
        }
        String rows = "[{\"__key__\":\"train-0\",\"jpg\":\"AQ==\"}, {\"__key__\":\"train-1\",\"jpg\":\"AQ==\"}]";

        assertThat(read().select("__key__", "jpg").materialize()).hasToString(rows);
        assertThat(Sluice.readHfDataset(main).schema().names()).containsExactlyInAnyOrder("__key__", "jpg");
        convert("default", "train", "partial-train", 0);
        assertThat(read().select("__key__", "jpg").materialize()).hasToString(rows);
    }

    @Test
    void withoutAConversionTheCardNamesTheFiles() throws IOException {
        own("README.md", """
                ---
                license: mit
                configs:
                - config_name: default
                  data_files:
                  - split: train
                    path: ["b/*.csv", "./a/**/part-?.csv"]
                  - split: outside
                    path: ../../other/*.csv
                ---
                """);
        own("a/x/part-1.csv", "episode_id\n1\n");
        own("a/x/notes.csv", "episode_id\n9\n");
        own("b/2.csv", "episode_id\n2\n");
        assertThat(Samples.ids(read())).containsExactly(2L, 1L);
        assertThatThrownBy(read(HfOptions.split("outside"))::count).isInstanceOf(DataException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    train/a.csv train/test_tubes.csv test/c.csv                 | test      | [2]
    data/train-00000-of-00001.csv data/train_sft-00000-of-00001.csv | train     | [0]
    data/train-00000-of-00001.csv data/train_sft-00000-of-00001.csv | train_sft | [1]
    a.csv LICENSE b.csv load.py                                 | train     | [0, 2]
    """)
    void splitsAreFoundAsTheDatasetsLibraryFindsThem(String files, String split, String ids) throws IOException {
        List<String> paths = Splitter.on(' ').splitToList(files);
        for (String path : paths) {
            own(path, "episode_id\n" + paths.indexOf(path));
        }
        assertThat(Samples.ids(read(HfOptions.split(split)))).hasToString(ids);
        assertThatThrownBy(read(HfOptions.config("other"))::count).hasMessageContaining("it has default");
    }

    @Test
    void whatWouldNotBeTheDatasetIsRefused() throws IOException {
        own("train/1.jpg", "");
        own("labels.json", "{}");
        assertThatThrownBy(read()::count).hasMessageContaining("not Parquet, Arrow, JSON or CSV");
        own("README.md", "---\nconfigs: [{data_files: [labels.json, gone.json]}]\n---");
        assertThatThrownBy(read()::count).hasMessageContaining("'gone.json', which is not there");
        own("README.md", "---\nconfigs: [{data_files: labels.json, field: rows}]\n---");
        assertThatThrownBy(read()::count).hasMessageContaining("sets 'field'");
    }

    @Test
    void aConversionOfAnOlderCommitIsReadOnlyWhenAskedFor() throws IOException {
        convert("default", "train", "train", 0);
        main = hub.commit("org/name", "main");
        own("train.txt", "newer");
        assertThatThrownBy(read()::count).hasMessageContainingAll("older commit", "useConversion");
        assertThat(read(HfOptions.useConversion()).count()).isEqualTo(3);
    }

    @Test
    void theViewerKnowsBestWhichCommitWasConverted() throws IOException {
        convert("default", "train", "train", 0);
        own("train.txt", "");
        try (WebServer viewer = new WebServer(main)) {
            viewer.fault = exchange -> {
                exchange.getResponseHeaders().set("X-Revision", "f".repeat(40));
                HubServer.sendJson(exchange, 200, Map.of());
                return true;
            };
            assertThatThrownBy(read(HfOptions.VIEWER_ENDPOINT.is(viewer.url()))::count)
                    .hasMessageContaining("older commit");
        }
    }

    @Test
    void aServerErrorIsRepeatedAndThenFails() throws IOException {
        convert("default", "train", "train", 0);
        own("train.txt", "");
        AtomicInteger failures = new AtomicInteger(2);
        hub.fault = exchange -> exchange.getRequestURI().getPath().endsWith("/name/parquet")
                && failures.getAndDecrement() > 0
                && WebServer.reply(exchange, 500);
        assertThat(read().count()).isEqualTo(3);
        failures.set(100);
        assertThatThrownBy(read()::count).hasMessageContaining("answered 500, in 6 tries");
    }

    @Test
    void aLoadingScriptIsRefused() throws IOException {
        own("name.py", "");
        own("en/train.csv", "episode_id\n1");
        own("fr/train.csv", "episode_id\n2");
        convert("en", "train", "train", 7);
        assertThatThrownBy(read()::count).hasMessageContainingAll("loading script 'name.py'", "useConversion");
        assertThat(Samples.ids(read(HfOptions.useConversion()))).startsWith(7L);
    }

    @Test
    void aRevisionHasItsOwnRows() throws IOException {
        own("train.csv", "episode_id\n1");
        main = hub.commit("org/name", "v1");
        own("train.csv", "episode_id\n2");
        assertThat(Samples.ids(Sluice.read("hf://datasets/org/name@v1/", ReadOptions.storageOptions(hub.options()))))
                .containsExactly(2L);
    }

    @Test
    void featuresYieldToTheUsersTypesAndColumns() throws IOException {
        own("README.md", """
                ---
                dataset_info:
                  features:
                  - {name: zip, dtype: string}
                  - {name: label, dtype: {class_label: {names: [neg, pos]}}}
                ---
                """);
        own("train.csv", "zip,label\n1,neg\n2,pos\n");
        assertThat(read(ReadOptions.filter(Expr.parse("label = 1")), ReadOptions.columnsToRead("zip"))
                        .materialize())
                .hasToString("[{\"zip\":\"2\"}]");
        own("train.csv", "zip,label\n1,other\n");
        assertThatThrownBy(read()::materialize).hasMessageContainingAll("'other'", "dtypes");
        assertThat(read(Setting.of("dtypes", "zip=int64,label=string")).materialize())
                .hasToString("[{\"zip\":1,\"label\":\"other\"}]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    configs: [{data_files: [a.csv, a.cs*]}]            | in the split twice
    configs: [{data_files: [a.csv, b.jsonl]}]          | among JSON files
    configs: [{data_files: [a.csv, ../other/*.csv]}]   | outside the repository
    configs: &all [*all]                               | not valid YAML
    configs: [{config_name: x, default: true}, {config_name: default}] | set config
    """)
    void aCardWithTwoReadingsOrNoneIsRefused(String card, String problem) throws IOException {
        own("a.csv", "episode_id\n1");
        own("b.jsonl", "{}");
        own("README.md", "---\n" + card + "\n---");
        assertThatThrownBy(read()::count).hasMessageContaining(problem);
    }

    @Test
    void theViewerIsAskedIfTheHubListsNothing() throws IOException {
        own("train.tar", "");
        convert("default", "train", "train", 0);
        hub.conversion = null;
        String file = hub.url() + "/datasets/org/name/resolve/refs%2Fconvert%2Fparquet/default/train/0000.parquet";
        try (WebServer viewer = new WebServer(main)) {
            viewer.fault = exchange -> {
                HubServer.sendJson(
                        exchange,
                        200,
                        Map.of("parquet_files", List.of(Map.of("config", "default", "split", "train", "url", file))));
                return true;
            };
            assertThat(read(HfOptions.VIEWER_ENDPOINT.is(viewer.url())).count()).isEqualTo(3);
            assertThat(viewer.requests).containsExactly(new WebServer.Request("GET", "/parquet", null));
        }
    }

    @Test
    void mediaFeaturesAreTagged() throws IOException {
        own("train/1.mp4", "");
        convert(
                "default",
                "train",
                "train",
                0,
                Setting.of(
                        "footer",
                        "huggingface={\"info\":{\"features\":{\"video\":{\"_type\":\"Video\"},\"note\":{\"_type\":\"Value\"}}}}"));
        assertThat(read().schema().field("video").metadata()).containsEntry(Field.ASSET, "video");
        assertThat(read().schema().field("note").metadata()).isEmpty();
    }
}
