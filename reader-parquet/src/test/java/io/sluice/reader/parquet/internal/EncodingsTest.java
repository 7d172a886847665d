package io.sluice.reader.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.management.ThreadMXBean;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.LittleEndian;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.ValuesWriter;
import org.apache.parquet.column.values.bitpacking.BitPackingValuesWriter;
import org.apache.parquet.column.values.bytestreamsplit.ByteStreamSplitValuesWriter;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesReader;
import org.apache.parquet.column.values.delta.DeltaBinaryPackingValuesWriterForLong;
import org.apache.parquet.column.values.deltalengthbytearray.DeltaLengthByteArrayValuesWriter;
import org.apache.parquet.column.values.deltastrings.DeltaByteArrayWriter;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.apache.parquet.io.api.Binary;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each decoder against parquet-column's encoder. */
class EncodingsTest {
    private static final HeapByteBufferAllocator HEAP = HeapByteBufferAllocator.getInstance();
    private static final int COUNT = 1003;

    private final Random random = new Random(1);

    private static PageBuffer pageOf(BytesInput encoded) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        encoded.writeAllTo(bytes);
        return new PageBuffer(Arrays.copyOf(bytes.toByteArray(), bytes.size() + Pages.PADDING), 0, bytes.size());
    }

    private static List<String> stringsIn(PageBuffer plain) {
        List<String> strings = new ArrayList<>();
        while (plain.remaining() > 0) {
            int length = plain.takeInt();
            strings.add(new String(plain.data, plain.take(length), length, UTF_8));
        }
        return strings;
    }

    private static int[] readAll(RleBitPackingHybridDecoder decoder, int width) {
        int[] found = new int[COUNT];
        decoder.read(found, 0, 11, 1 << width);
        decoder.read(found, 11, COUNT - 11, 1 << width);
        return found;
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 7, 8, 9, 14, 15, 17, 24, 30})
    void rleBitPackingHybrid(int width) throws IOException {
        int[] values = IntStream.range(0, COUNT)
                .map(i -> i / 100 % 2 == 0 ? random.nextInt(1 << width) : (1 << width) - 1)
                .toArray();
        try (RunLengthBitPackingHybridEncoder encoder =
                new RunLengthBitPackingHybridEncoder(width, 64, 1 << 16, HEAP)) {
            for (int value : values) {
                encoder.writeInt(value);
            }
            PageBuffer page = pageOf(encoder.toBytes());
            assertThat(readAll(page.takeRuns(page.remaining(), width), width)).isEqualTo(values);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 5, 8})
    void bitPackedLevels(int width) throws IOException {
        int[] values = random.ints(COUNT, 0, 1 << width).toArray();
        try (ValuesWriter writer = new BitPackingValuesWriter((1 << width) - 1, 64, 1 << 16, HEAP)) {
            Arrays.stream(values).forEach(writer::writeInteger);
            PageBuffer page = pageOf(writer.getBytes());
            assertThat(readAll(BitPackedLevels.take(page, COUNT, width), width)).isEqualTo(values);
            assertThat(page.remaining()).isZero();
        }
    }

    @Test
    void deltaBinaryPackedWrapsAround() throws IOException {
        long[] values = LongStream.range(0, COUNT)
                .map(i -> random.nextLong() >> (i / 16))
                .toArray();
        try (ValuesWriter writer = new DeltaBinaryPackingValuesWriterForLong(64, 1 << 16, HEAP)) {
            Arrays.stream(values).forEach(writer::writeLong);
            PageBuffer plain =
                    new DeltaDecoder(Limits.DEFAULT, COUNT).binaryPacked(pageOf(writer.getBytes()), Long.BYTES);
            assertThat(IntStream.range(0, COUNT)
                            .mapToLong(i -> LittleEndian.getLong(plain.data, 8 * i))
                            .toArray())
                    .isEqualTo(values);
        }
    }

    @Test
    void deltaByteArrays() throws IOException {
        List<String> values = IntStream.range(0, COUNT)
                .mapToObj(i -> i % 9 == 0 ? "" : "prefix" + i)
                .toList();
        DeltaDecoder decoder = new DeltaDecoder(Limits.DEFAULT, COUNT);
        try (ValuesWriter lengths = new DeltaLengthByteArrayValuesWriter(64, 1 << 16, HEAP);
                ValuesWriter prefixes = new DeltaByteArrayWriter(64, 1 << 16, HEAP)) {
            values.stream().map(Binary::fromString).forEach(value -> {
                lengths.writeBytes(value);
                prefixes.writeBytes(value);
            });
            assertThat(stringsIn(decoder.lengthByteArray(pageOf(lengths.getBytes()))))
                    .isEqualTo(values);
            assertThat(stringsIn(decoder.byteArray(pageOf(prefixes.getBytes()), 0, new ByteSink(0))))
                    .isEqualTo(values);
        }
    }

    /** Why the delta decoders are ours. */
    @Test
    void parquetColumnAllocatesWhatADeltaPageClaims() {
        byte[] claimsFourMillion = {(byte) 0x80, 1, 4, (byte) 0x80, (byte) 0x80, (byte) 0x80, 2, 0};
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        assertThatThrownBy(() -> new DeltaBinaryPackingValuesReader()
                        .initFromPage(1, ByteBufferInputStream.wrap(ByteBuffer.wrap(claimsFourMillion))))
                .isInstanceOf(Exception.class);
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isGreaterThan(32 << 20);
        assertThatThrownBy(() ->
                        new DeltaDecoder(Limits.DEFAULT, 1).binaryPacked(pageOf(BytesInput.from(claimsFourMillion)), 8))
                .hasMessageContaining("makes no sense");
    }

    @Test
    void byteStreamSplit() throws IOException {
        int[] values = random.ints(COUNT).toArray();
        try (ValuesWriter writer =
                new ByteStreamSplitValuesWriter.IntegerByteStreamSplitValuesWriter(64, 1 << 16, HEAP)) {
            Arrays.stream(values).forEach(writer::writeInteger);
            PageBuffer plain = ByteStreamSplitDecoder.decode(pageOf(writer.getBytes()), Integer.BYTES);
            assertThat(IntStream.generate(plain::takeInt).limit(COUNT).toArray())
                    .isEqualTo(values);
        }
    }
}
