package io.sluice.arrow;

import static io.sluice.expr.Expr.col;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.UnitRange;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.OutOfMemoryException;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateMilliVector;
import org.apache.arrow.vector.Decimal256Vector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.IntervalDayVector;
import org.apache.arrow.vector.LargeVarCharVector;
import org.apache.arrow.vector.TinyIntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.complex.LargeListVector;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.types.Types.MinorType;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.FieldType;
import org.duckdb.DuckDBConnection;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArrowBridgeTest {
    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void leaksNothing() {
        assertThat(allocator.getAllocatedMemory()).isZero();
        allocator.close();
    }

    record OneBlock(Block block) implements Source {
        @Override
        public Schema schema() {
            return block.schema();
        }

        @Override
        public List<Shard> plan() {
            return List.of(new UnitRange(0, 1, 0));
        }

        @Override
        public BlockStream read(Shard shard) {
            return BlockStream.of(List.of(block.slice(0, 3), block.slice(3, 4), block.slice(4, block.rowCount())));
        }
    }

    private static Pipeline everyType(long seed) {
        return Sluice.fromSource(new OneBlock(new RandomBlocks(seed).block(150)));
    }

    /** Writes vectors as a stream of one batch, closes them, and opens the stream. */
    private ArrowReader streamOf(DictionaryProvider dictionaries, FieldVector... vectors) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VectorSchemaRoot root = VectorSchemaRoot.of(vectors);
                ArrowStreamWriter writer = new ArrowStreamWriter(root, dictionaries, bytes)) {
            writer.writeBatch();
        }
        return new ArrowStreamReader(new ByteArrayInputStream(bytes.toByteArray()), allocator);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void everyTypeComesBack(long seed) throws IOException {
        Pipeline original = everyType(seed);
        try (ArrowReader reader = ArrowBridge.toArrow(original, allocator)) {
            Pipeline back = ArrowBridge.fromArrow(reader);

            assertThat(back.schema()).isEqualTo(original.schema());
            assertThat(back.materialize()).isEqualTo(original.materialize());
            assertThatThrownBy(back::materialize).hasMessageContaining("only once");
        }
    }

    @Test
    void aReaderStreamsIntoAFile(@TempDir Path folder) throws IOException {
        Pipeline original = Sluice.fromRows(List.of(Map.of("n", 1), Map.of("n", 2)));
        try (ArrowReader reader = ArrowBridge.toArrow(original, allocator)) {
            ArrowBridge.fromArrow(reader).filter(col("n").gt(1)).writeJsonl(folder.resolve("out.jsonl"));
        }
        assertThat(folder.resolve("out.jsonl")).hasContent("{\"n\":2}");
    }

    @Test
    void closingEarlyFreesTheBatch() throws IOException {
        try (ArrowReader reader = ArrowBridge.toArrow(everyType(1), allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThat(allocator.getAllocatedMemory()).isPositive();
        }
    }

    @Test
    void aFailureNeverPassesForTheEnd() throws IOException {
        AtomicInteger rows = new AtomicInteger();
        Pipeline failing = everyType(1).filter(row -> {
            if (rows.incrementAndGet() > 3) {
                throw new DataException("broken row");
            }
            return true;
        });
        try (ArrowReader reader = ArrowBridge.toArrow(failing, allocator)) {
            assertThat(reader.loadNextBatch()).isTrue();
            assertThatThrownBy(reader::loadNextBatch).hasMessageContaining("broken row");
            assertThatThrownBy(reader::loadNextBatch).hasMessageContaining("broken row");
        }
    }

    @Test
    void aFullAllocatorLeavesNothingBehind() throws IOException {
        try (BufferAllocator small = allocator.newChildAllocator("small", 0, 4096);
                ArrowReader reader = ArrowBridge.toArrow(everyType(1), small)) {
            assertThatThrownBy(reader::loadNextBatch).isInstanceOf(OutOfMemoryException.class);
        }
    }

    @Test
    void takesOtherLayouts() throws IOException {
        String text = "longer than twelve bytes";
        LargeVarCharVector large = new LargeVarCharVector("large", allocator);
        large.setSafe(0, text.getBytes(UTF_8));
        ViewVarCharVector view = new ViewVarCharVector("view", allocator);
        view.setSafe(0, text.getBytes(UTF_8));
        view.setSafe(2, "é".getBytes(UTF_8));
        LargeListVector list = LargeListVector.empty("list", allocator);
        list.allocateNew();
        IntVector elements = list.<IntVector>addOrGetVector(FieldType.nullable(MinorType.INT.getType()))
                .getVector();
        list.startNewValue(0);
        elements.setSafe(0, 7);
        list.endValue(0, 1);
        DateMilliVector date = new DateMilliVector("date", allocator);
        date.setSafe(0, -86_400_000);
        Decimal256Vector decimal = new Decimal256Vector("decimal", allocator, 5, 2);
        decimal.setSafe(0, new BigDecimal("-1.25"));
        DictionaryEncoding encoding = new DictionaryEncoding(1, false, new ArrowType.Int(8, true));
        TinyIntVector coded =
                new TinyIntVector("coded", new FieldType(true, encoding.getIndexType(), encoding), allocator);
        coded.setSafe(2, 1);
        FieldVector[] vectors = {large, view, list, date, decimal, coded};
        Stream.of(vectors).forEach(vector -> vector.setValueCount(3));

        try (VarCharVector words = new VarCharVector("words", allocator)) {
            words.setSafe(0, "a".getBytes(UTF_8));
            words.setSafe(1, "b".getBytes(UTF_8));
            words.setValueCount(2);
            try (ArrowReader reader =
                    streamOf(new DictionaryProvider.MapDictionaryProvider(new Dictionary(words, encoding)), vectors)) {
                Block block = ArrowBridge.blocks(reader).next();

                assertThat(block.columns())
                        .extracting(column -> column.get(0), column -> column.get(1), column -> column.get(2))
                        .containsExactly(
                                tuple(text, null, null),
                                tuple(text, null, "é"),
                                tuple(List.of(7), null, null),
                                tuple(LocalDate.of(1969, 12, 31), null, null),
                                tuple(new BigDecimal("-1.25"), null, null),
                                tuple(null, null, "b"));
                assertThat(block.column("coded")).isInstanceOf(DictionaryColumn.class);
            }
        }
    }

    private void assertRefused(FieldVector vector, String... words) throws IOException {
        vector.setValueCount(1);
        try (ArrowReader reader = streamOf(null, vector)) {
            assertThatThrownBy(ArrowBridge.fromArrow(reader)::materialize)
                    .isInstanceOf(DataException.class)
                    .hasMessageContainingAll(words);
        }
    }

    @Test
    void refusesWhatItWouldHaveToChange() throws IOException {
        assertRefused(new IntervalDayVector("gap", allocator), "'gap'", "Interval");
        assertRefused(
                new IntVector("id", FieldType.notNullable(MinorType.INT.getType()), allocator), "'id'", "not nullable");
        DateMilliVector noon = new DateMilliVector("day", allocator);
        noon.setSafe(0, 43_200_000);
        assertRefused(noon, "'day'", "whole day");
        VarCharVector text = new VarCharVector("text", allocator);
        text.setSafe(0, new byte[] {-1});
        assertRefused(text, "'text'", "UTF-8");
    }

    @Test
    void duckDbQueriesAnHdf5File(@TempDir Path folder) throws IOException, SQLException {
        Path file = folder.resolve("episode.h5");
        try (WritableHdfFile hdf5 = HdfFile.write(file)) {
            hdf5.putDataset("step", new int[] {0, 1, 2});
            hdf5.putDataset("pose", new double[][] {{1, 2}, {3, 4}, {5, 6}});
        }
        Pipeline steps = Sluice.readHdf5(file, Setting.of("table", "true"), ReadOptions.batchSize(2));

        try (ArrowReader reader = ArrowBridge.toArrow(steps, allocator);
                ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
                DuckDBConnection duck = (DuckDBConnection) DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            Data.exportArrayStream(allocator, reader, stream);
            duck.registerArrowStream("steps", stream);
            try (ResultSet result = statement.executeQuery("select sum(pose[2]) from steps where step > 0")) {
                assertThat(result.next()).isTrue();
                assertThat(result.getDouble(1)).isEqualTo(10);
            }
        }
    }
}
