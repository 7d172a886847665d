package io.sluice.support.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Bytes;
import io.sluice.data.Column;
import io.sluice.data.Type;
import java.io.IOException;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import shaded.sluice.parquet.column.values.bloomfilter.BlockSplitBloomFilter;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.io.api.Binary;

class BloomFiltersTest {
    private static final BlockSplitBloomFilter LIBRARY = new BlockSplitBloomFilter(32);

    private static SchemaElement element(String physical, int length) {
        return new SchemaElement("x")
                .setType(shaded.sluice.parquet.format.Type.valueOf(physical))
                .setType_length(length);
    }

    private static long hash(String physical, int length, String type, String value) {
        return BloomFilters.hashOf(
                element(physical, length),
                Column.of(Type.STRING, List.of(value)).cast(Type.parse(type)),
                0);
    }

    @Test
    void valuesAreHashedAsTheyAreStored() {
        assertThat(hash("INT32", 0, "int8", "-2")).isEqualTo(LIBRARY.hash(-2));
        assertThat(hash("INT32", 0, "uint8", "254")).isEqualTo(LIBRARY.hash(254));
        assertThat(hash("INT32", 0, "uint32", "4294967295")).isEqualTo(LIBRARY.hash(-1));
        assertThat(hash("INT32", 0, "decimal(4,2)", "-1.5")).isEqualTo(LIBRARY.hash(-150));
        assertThat(hash("INT32", 0, "time[s]", "00:00:02")).isEqualTo(LIBRARY.hash(2000));
        assertThat(hash("INT64", 0, "timestamp[s]", "1969-12-31T23:59:59")).isEqualTo(LIBRARY.hash(-1000L));
        assertThat(hash("DOUBLE", 0, "float64", "1.5")).isEqualTo(LIBRARY.hash(1.5));
        assertThat(hash("BYTE_ARRAY", 0, "string", "né")).isEqualTo(LIBRARY.hash(Binary.fromString("né")));
        assertThat(hash("FIXED_LEN_BYTE_ARRAY", 3, "decimal(4,2)", "-0.02"))
                .isEqualTo(LIBRARY.hash(Binary.fromConstantByteArray(new byte[] {-1, -1, -2})));
    }

    @ParameterizedTest
    @CsvSource({"1,32", "1000,2048", "100000,131072"})
    void aFilterIsSizedForItsValues(int count, int bytes) throws IOException {
        byte[] bitset = BloomFilters.bitsetOf(
                LongStream.range(0, count).map(LIBRARY::hash).toArray(), 0.01);
        byte[] file = Bytes.concat(Footer.magic(), BloomFilters.encode(bitset, null));
        BlockSplitBloomFilter read =
                BloomFilters.read(Footers.fileOf(file), 4, file.length, null).orElseThrow();

        assertThat(bitset).hasSize(bytes);
        assertThat(LongStream.range(0, count).map(LIBRARY::hash).allMatch(read::findHash))
                .isTrue();
        assertThat(LongStream.range(-100_000, 0)
                        .map(LIBRARY::hash)
                        .filter(read::findHash)
                        .count())
                .isLessThan(1100);
        assertThat(BloomFilters.read(Footers.fileOf(file), 4, file.length - 1, null))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"FLOAT,0,float32", "DOUBLE,0,float64", "FIXED_LEN_BYTE_ARRAY,2,float16"})
    void eitherZeroFindsTheOther(String physical, int length, String type) {
        Column zeros = Column.of(Type.parse(type), List.of(0.0f, -0.0f));
        for (int stored = 0; stored < 2; stored++) {
            long[] hashes = {BloomFilters.hashOf(element(physical, length), zeros, stored)};
            BlockSplitBloomFilter filter = new BlockSplitBloomFilter(BloomFilters.bitsetOf(hashes, 0.01));
            assertThat(BloomFilters.mayContain(filter, element(physical, length), zeros, 1 - stored))
                    .isTrue();
        }
    }
}
