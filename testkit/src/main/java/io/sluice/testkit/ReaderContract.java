package io.sluice.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sluice.Cursor;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.SluiceException;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.data.Row;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Plugins;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Reader;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every {@link Reader} must do. It is found as users find it, so it must be listed in {@code META-INF/services}. */
public abstract class ReaderContract {
    private static final int FEWEST_ROWS = 10;
    private static final long THREAD_END_MILLIS = 10_000;

    private Path folder;
    private WatchedFolder watched;
    private Path sample;
    private List<Row> whole;

    /** The reader's name. */
    protected abstract String reader();

    /** Writes a file or folder of at least ten rows, not all alike, into an empty folder, and returns its path. */
    protected abstract Path writeSample(Path folder) throws IOException;

    /** The settings that the sample needs. */
    protected List<Setting> settings() {
        return List.of();
    }

    /** False for a format, such as CSV, in which the start of a file can be a valid file. */
    protected boolean detectsEveryCut() {
        return true;
    }

    /** False for a reader whose library opens files itself. It gets a plain path, so its handles are not counted. */
    protected boolean readsThroughStorages() {
        return true;
    }

    /** True for a reader each of whose pieces states its {@link BlockStream#memoryBytes()}. */
    protected boolean statesMemory() {
        return false;
    }

    @BeforeEach
    final void readSample(@TempDir Path empty) throws IOException {
        folder = empty;
        watched = new WatchedFolder(folder);
        sample = writeSample(folder);
        whole = read().workers(1).materialize();
        assertThat(whole).as("the sample's rows").hasSizeGreaterThanOrEqualTo(FEWEST_ROWS);
    }

    @AfterEach
    final void leavesNothingOpen() {
        try (WatchedFolder closing = watched) {
            Contracts.assertNothingLeaked(closing);
        }
    }

    private Pipeline read(Setting... more) {
        Setting[] all = Stream.concat(settings().stream(), Stream.of(more)).toArray(Setting[]::new);
        String url = watched.url(folder.relativize(sample).toString());
        return Sluice.readAs(reader(), readsThroughStorages() ? url : sample.toString(), all);
    }

    @Test
    final void describesItself() {
        Contracts.assertWellDescribed(Plugins.load().reader(reader()), ReadOptions.all());
    }

    @Test
    final void givesTheSameRowsOnAnyWorkersInAnyBatches() {
        assertThat(read().workers(4).materialize()).isEqualTo(whole);
        assertThat(read(ReadOptions.batchSize(3)).workers(2).materialize()).isEqualTo(whole);
    }

    @Test
    final void anySplitEqualsTheWhole() throws IOException {
        for (int shards : List.of(1, 2, 3, 7, 50)) {
            Source source = read(ReadOptions.numShards(shards)).source();
            assertThat(Shipping.readShardsAlone(source))
                    .as("in %s shards", shards)
                    .isEqualTo(whole);
        }
    }

    @Test
    final void splitPiecesEqualTheWhole() throws IOException {
        Source source = read().source();
        List<Row> rows = new ArrayList<>();
        for (Shard shard : source.plan()) {
            readInPieces(source.read(shard), rows);
        }
        assertThat(rows).isEqualTo(whole);
    }

    /** Splits as far as it goes, as a run does. */
    private void readInPieces(BlockStream stream, List<Row> rows) throws IOException {
        try (stream) {
            for (BlockStream piece = stream.trySplit(); piece != null; piece = stream.trySplit()) {
                readInPieces(piece, rows);
            }
            long stated = stream.memoryBytes();
            ReadContext context = ReadContext.standalone();
            for (Block block = stream.next(context); block != null; block = stream.next(context)) {
                assertThat(stated)
                        .as("the memory that a piece states")
                        .isGreaterThanOrEqualTo(statesMemory() && block.rowCount() > 0 ? 1 : 0);
                for (int row = 0; row < block.rowCount(); row++) {
                    rows.add(block.row(row));
                }
            }
        }
    }

    @Test
    final void shardsSurviveSerialization() throws IOException {
        List<String> ids = new ArrayList<>();
        for (Shard shard : read(ReadOptions.numShards(3)).listShards()) {
            ids.add(Shipping.copyOf(shard).id());
        }
        assertThat(read(ReadOptions.numShards(3)).listShards().stream().map(Shard::id))
                .doesNotHaveDuplicates()
                .isEqualTo(ids);
    }

    @Test
    final void countAndSchemaAgreeWithTheRows() {
        assertThat(read().count()).isEqualTo(whole.size());
        assertThat(read().schema().fields()).isEqualTo(whole.get(0).schema().fields());
    }

    @Test
    final void maxRowsGivesTheFirstRows() throws IOException {
        for (int cap : List.of(0, 1, whole.size() / 2, whole.size(), whole.size() + 1)) {
            List<Row> first = whole.subList(0, Math.min(cap, whole.size()));
            Pipeline capped = read(ReadOptions.maxRows(cap), ReadOptions.numShards(3));
            assertThat(capped.materialize()).as("the first %s rows", cap).isEqualTo(first);
            assertThat(Shipping.readShardsAlone(capped.source())).isEqualTo(first);
        }
    }

    @Test
    final void projectionKeepsJustThoseColumns() {
        List<String> names = new ArrayList<>(whole.get(0).schema().names());
        Collections.reverse(names);
        List<String[]> choices = new ArrayList<>();
        choices.add(names.toArray(String[]::new));
        names.forEach(name -> choices.add(new String[] {name}));
        for (String[] columns : choices) {
            List<Row> projected = read(ReadOptions.columnsToRead(columns)).materialize();
            assertThat(projected)
                    .isEqualTo(Sluice.fromRows(whole).select(columns).materialize());
            assertThat(projected.get(0).schema().names()).containsExactly(columns);
        }
    }

    @Test
    final void closingEarlyLeaksNothing() throws InterruptedException {
        Set<Thread> before = Thread.getAllStackTraces().keySet();
        try (Cursor<Row> rows = read(ReadOptions.batchSize(1)).workers(4).iterator()) {
            assertThat(rows.next()).isEqualTo(whole.get(0));
        }
        Contracts.assertNothingLeaked(watched);
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            if (!before.contains(thread)) {
                // One that has been told to stop may take a moment.
                thread.join(THREAD_END_MILLIS);
                assertThat(thread.isAlive())
                        .as("the thread %s is left running", thread.getName())
                        .isFalse();
            }
        }
    }

    @Test
    final void aFailedReadIsReportedAndLeaksNothing() {
        assumeTrue(readsThroughStorages(), "failures are injected through a storage");
        boolean hasFailed = true;
        for (int call = 0; hasFailed; call += 1 + call / 20) {
            BooleanSupplier failure = watched.failCall(call);
            try {
                // A run may get by, as when only a sample for guessing types was lost.
                assertThat(read().workers(1).materialize()).isEqualTo(whole);
            } catch (SluiceException reported) {
                assertThat(reported).hasMessageContaining("injected failure");
            }
            Contracts.assertNothingLeaked(watched);
            hasFailed = failure.getAsBoolean();
        }
    }

    @Test
    final void aCutFileGivesAClearError() throws IOException {
        Path file = largestFile();
        byte[] bytes = Files.readAllBytes(file);
        for (int length : List.of(1, 9, bytes.length / 3, bytes.length / 2, bytes.length - 1)) {
            Files.write(file, Arrays.copyOf(bytes, Math.min(length, bytes.length - 1)));
            Throwable failure = catchThrowable(() -> read().materialize());
            if (failure != null || detectsEveryCut()) {
                assertThat(failure)
                        .as("the error for a file cut to %s of %s bytes", length, bytes.length)
                        .isInstanceOfAny(DataException.class, StorageException.class)
                        .hasMessageContaining(file.getFileName().toString());
            }
        }
    }

    private Path largestFile() throws IOException {
        try (Stream<Path> files = Files.walk(sample)) {
            return files.filter(Files::isRegularFile)
                    .max(Comparator.comparingLong(file -> file.toFile().length()))
                    .orElseThrow();
        }
    }
}
