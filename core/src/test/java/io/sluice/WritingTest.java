package io.sluice;

import static io.sluice.expr.Expr.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Row;
import io.sluice.internal.storage.Locations;
import io.sluice.spi.Cluster;
import io.sluice.spi.ShardedPipeline;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What core does for every writer. */
class WritingTest {
    /** Runs each task twice, and takes the second attempt. */
    static final Cluster TWICE = new Cluster() {
        @Override
        public <T extends Serializable> List<T> run(int count, Task<T> task) {
            List<T> results = new ArrayList<>();
            try {
                for (int number = 0; number < count; number++) {
                    results.add(task.run(number));
                    results.set(number, task.run(number));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return results;
        }
    };

    @TempDir
    Path dir;

    private Pipeline read(String text, Setting... settings) throws IOException {
        return Sluice.read(Files.writeString(dir.resolve("in.csv"), text), settings);
    }

    private static String textOf(Path output) throws IOException {
        StringBuilder text = new StringBuilder();
        try (Stream<Path> files = Files.walk(output)) {
            for (Path file : files.filter(Files::isRegularFile).sorted().toList()) {
                text.append(Files.readString(file).replace('"', '\'').replace('\n', ' '));
            }
        }
        return text.toString().strip();
    }

    @Test
    void aWrongGuessIsWrittenAgainWithTheRightTypes() throws IOException {
        assertThat(read("n\n1\nx\n").write(dir + "/a.rows").rows()).isEqualTo(2);
        assertThat(textOf(dir.resolve("a.rows"))).isEqualTo("{'n':'1'} {'n':'x'}");
    }

    @Test
    void aFailureLeavesTheOldOutputAndNothingElse() throws IOException {
        read("n\n1\n").write(dir + "/a.rows");
        Pipeline ragged = read("n\n2\n3,4\n");

        assertThatThrownBy(() -> ragged.write(dir + "/a.rows")).hasMessageContaining("--overwrite");
        assertThatThrownBy(() -> ragged.write(dir + "/a.rows", WriteOptions.overwrite()))
                .hasMessageContainingAll("in.csv", "line 3", "ragged");

        assertThat(textOf(dir.resolve("a.rows"))).isEqualTo("{'n':1}");
        assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.rows", "in.csv");
    }

    @Test
    void aCallbacksTypesAreFixedByItsFirstBlocks() throws IOException {
        read("n\n1\n2\n")
                .map(row -> Map.of("x", row.getLong("n") == 1 ? (Object) 1 : (Object) 0.5))
                .write(dir + "/a.rows");
        assertThat(textOf(dir.resolve("a.rows"))).isEqualTo("{'n':1,'x':1.0} {'n':2,'x':0.5}");
    }

    @Test
    void anOutputIsNoInputHasItsWritersSuffixAndIsNotLeftStale() throws IOException {
        Path input = Files.writeString(dir.resolve("in.rows"), "n\n1\n");
        Pipeline rows = Sluice.readCsv(input);

        assertThatThrownBy(() -> rows.write(input.toString(), WriteOptions.overwrite()))
                .hasMessageContaining("its own input");
        assertThatThrownBy(() -> rows.write(dir + "/a.zarr"))
                .hasMessageContainingAll("end the name in one of", ".rows");
        assertThatThrownBy(() -> rows.write(dir + "/a.jsonl")).hasMessageContaining("sluice-writer-jsonl");
        assertThatThrownBy(() -> rows.write(dir + "/a")).hasMessageContaining("sluice-writer-parquet");
        assertThatThrownBy(() -> Sluice.fromRows(List.of()).write(input.toString(), WriteOptions.overwrite()))
                .hasMessageContaining("nothing to replace");
        assertThat(Sluice.fromRows(List.of()).write(dir + "/none.rows").rows()).isZero();
        assertThat(dir.toFile().list()).containsExactly("in.rows");
    }

    @Test
    void aWriterLearnsHowLikeTheInputTheRowsAre() throws IOException {
        Pipeline rows = read("a,b\n1,2\n");
        rows.write(dir + "/1.rows");
        assertThat(RowsWriter.lastProvenance).matches(like -> like.hasInputColumns() && like.hasRowsOfOneFile());
        String digest = RowsWriter.lastOrigin.inputsDigest();

        rows.filter(parse("a > 0")).select("b").write(dir + "/2.rows");
        assertThat(RowsWriter.lastProvenance).matches(like -> !like.hasInputColumns() && !like.hasRowsOfOneFile());
        assertThat(RowsWriter.lastOrigin.inputsDigest()).isEqualTo(digest);

        read("a,b\n10,20\n").write(dir + "/3.rows");
        assertThat(RowsWriter.lastOrigin.inputsDigest()).isNotEqualTo(digest);
    }

    @Test
    void aClusterPublishesOneAttemptOfEachShardWithTheTypesOfAll() throws IOException {
        Pipeline rows = read("n\n1\n2\n3\nx\n5,6\n", ReadOptions.numShards(3), ReadOptions.skipBadRows());

        WriteResult result = rows.map(row -> Map.of("m", true)).writeOn(TWICE, dir + "/out.rows/");

        assertThat(result.rows()).isEqualTo(4);
        assertThat(dir.resolve("out.rows").toFile().list()).hasSize(3);
        assertThat(textOf(dir.resolve("out.rows")))
                .isEqualTo("{'n':'1','m':true} {'n':'2','m':true} {'n':'3','m':true} {'n':'x','m':true}");
    }

    @Test
    void aClustersFailurePublishesNothing() throws IOException {
        Pipeline failing = read("n\n1\n0\n", ReadOptions.numShards(2)).filter(row -> 1 / row.getLong("n") > 0);
        assertThatThrownBy(() -> failing.writeOn(TWICE, dir + "/out.rows/")).isInstanceOf(ArithmeticException.class);
        assertThat(dir.toFile().list()).containsExactly("in.csv");
    }

    @Test
    void shardsRunAloneGiveTheRowsOfTheWhole() throws IOException {
        Pipeline rows = read("a,b\n1,x\n2,y\n3,z\n", ReadOptions.targetShardBytes(5))
                .filter(parse("a > 1"))
                .select("b");
        ShardedPipeline sharded = rows.sharded(TWICE);

        List<Row> all = new ArrayList<>();
        sharded.shards().forEach(shard -> all.addAll(sharded.on(shard).materialize()));

        assertThat(sharded.shards()).hasSize(4);
        assertThat(sharded.schema()).isEqualTo(rows.schema());
        assertThat(all).hasSize(2).isEqualTo(rows.materialize());
    }

    @Test
    void aFolderInAZipIsReplacedWhole() throws IOException {
        try (FileSystem zip = FileSystems.newFileSystem(dir.resolve("a.zip"), Map.of("create", "true"))) {
            Pipeline rows = Sluice.read(Files.writeString(zip.getPath("in.csv"), "n\n1\n"));
            Path folder = Files.createDirectory(zip.getPath("out.rows"));
            Files.writeString(folder.resolve("7.part"), "old");
            String output = Locations.of(folder) + "/";

            assertThatThrownBy(() -> rows.write(output)).hasMessageContaining("--overwrite");
            rows.write(output, WriteOptions.overwrite());

            assertThat(textOf(folder)).isEqualTo("{'n':1}");
        }
    }
}
