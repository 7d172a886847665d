package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.Manifest;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ManifestYamlTest {
    private static String yamlOf(List<Manifest.Entry> shards) {
        return new Manifest(null, "plain", "zstd", 5L, shards.size(), 0, Map.of(), shards).toYaml();
    }

    @Test
    void textIsQuotedAndNothingElseIs() {
        assertThat(yamlOf(List.of(new Manifest.Entry("a.parquet", 1, 20, "00"))))
                .isEqualTo("""
                arrow_schema_version: null
                layout: "plain"
                compression: "zstd"
                shard_size: 5
                rows: 1
                rejected: 0
                dropped_columns: []
                shards:
                - path: "a.parquet"
                  rows: 1
                  bytes: 20
                  sha256: "00"
                """);
    }

    @Test
    void anyPathReadsBack() {
        List<Manifest.Entry> shards = Stream.of(
                        "null",
                        "a: \"b\" #\\\n\t\0\177\u0085\u00A0\u2028\u2029\uFFFE",
                        "é😀 ".repeat(2000),
                        "a😀".repeat(2000))
                .map(path -> new Manifest.Entry(path, 1, 1L << 40, "1e3"))
                .toList();
        assertThat(Manifest.entriesIn(yamlOf(shards))).contains(shards);
        assertThat(Manifest.parse(yamlOf(shards)).orElseThrow().shardSize()).isEqualTo(5);
    }

    @Test
    void anothersYamlIsNoManifestAndOtherTextIsDamaged() {
        assertThat(Manifest.entriesIn("a: &a [1, *a]\nb: *a\n")).isEmpty();
        assertThatThrownBy(() -> Manifest.entriesIn("layout: [")).hasMessageContaining("it is not YAML");
    }
}
