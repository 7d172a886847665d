package io.sluice.support.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.Zstd;
import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.support.bytes.ByteSink;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.DataFormatException;
import java.util.zip.Deflater;
import java.util.zip.DeflaterOutputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CodecTest {
    private static final byte[] PLAIN = IntStream.range(0, 3000)
            .mapToObj(n -> "row " + n * n % 97)
            .collect(Collectors.joining(","))
            .getBytes(UTF_8);

    private static byte[] packed(Codec codec) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        switch (codec) {
            case ZLIB, DEFLATE -> writePlain(new DeflaterOutputStream(out, new Deflater(6, codec == Codec.DEFLATE)));
            case LZ4_FRAME -> writePlain(new LZ4FrameOutputStream(out));
            case BROTLI -> {
                // One uncompressed meta-block, and an empty last one.
                int header = (PLAIN.length - 1) << 4 | 1 << 20;
                out.writeBytes(new byte[] {(byte) header, (byte) (header >> 8), (byte) (header >> 16)});
                out.writeBytes(Bytes.concat(PLAIN, new byte[] {3}));
            }
            case LZ4_HADOOP -> {
                byte[] block = packed(Codec.LZ4_BLOCK);
                out.writeBytes(ByteBuffer.allocate(8)
                        .putInt(PLAIN.length)
                        .putInt(block.length)
                        .array());
                out.writeBytes(block);
            }
            case BLOSC -> {
                byte[] block = packed(Codec.SNAPPY);
                ByteBuffer header = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
                header.put(new byte[] {2, 1, 0x50, 1}).putInt(PLAIN.length).putInt(PLAIN.length);
                out.writeBytes(header.putInt(24 + block.length)
                        .putInt(20)
                        .putInt(block.length)
                        .array());
                out.writeBytes(block);
            }
            case GZIP, LZ4_BLOCK, SNAPPY, ZSTD -> {
                byte[] target = new byte[Codec.mostCompressedBytes(PLAIN.length)];
                out.write(target, 0, codec.compress(PLAIN, PLAIN.length, target, 3));
            }
        }
        return out.toByteArray();
    }

    private static void writePlain(OutputStream out) throws IOException {
        try (out) {
            out.write(PLAIN);
        }
    }

    @ParameterizedTest
    @EnumSource
    void decompressesFromTheMiddleOfOneArrayIntoThatOfAnother(Codec codec) throws Exception {
        byte[] packed = packed(codec);
        byte[] target = new byte[PLAIN.length + 5];

        codec.decompress(Bytes.concat(new byte[3], packed, new byte[4]), 3, packed.length, target, 2, PLAIN.length);

        assertThat(target).isEqualTo(Bytes.concat(new byte[2], PLAIN, new byte[3]));
    }

    @ParameterizedTest
    @EnumSource
    void anotherSizeOrACutSourceIsRefused(Codec codec) throws IOException {
        byte[] packed = packed(codec);
        assertThatThrownBy(() -> codec.decompress(packed, PLAIN.length - 1)).isInstanceOf(DataFormatException.class);
        assertThatThrownBy(() -> codec.decompress(packed, PLAIN.length + 1)).isInstanceOf(DataFormatException.class);
        assertThatThrownBy(() -> codec.decompress(packed, 0, packed.length - 2, PLAIN.clone(), 0, PLAIN.length))
                .isInstanceOf(DataFormatException.class);
    }

    @ParameterizedTest
    @EnumSource
    void damageNeverWritesOutsideTheRoom(Codec codec) throws IOException {
        Random random = new Random(codec.name().hashCode());
        byte[] packed = packed(codec);
        int refused = 0;
        for (int round = 0; round < 200; round++) {
            byte[] damaged = packed.clone();
            damaged[random.nextInt(round < 50 ? 24 : damaged.length)] ^= (byte) (1 + random.nextInt(255));
            byte[] target = new byte[PLAIN.length + 600];
            try {
                codec.decompress(damaged, 0, damaged.length, target, 300, PLAIN.length);
            } catch (DataFormatException e) {
                refused++;
            }
            assertThat(Arrays.copyOf(target, 300)).containsOnly(0);
            assertThat(Arrays.copyOfRange(target, 300 + PLAIN.length, target.length))
                    .containsOnly(0);
        }
        assertThat(refused).isPositive();
    }

    @ParameterizedTest
    @EnumSource(names = {"BLOSC", "BROTLI", "DEFLATE", "GZIP", "ZLIB", "ZSTD"})
    void anUnknownSizeIsHeldToTheLimit(Codec codec) throws Exception {
        byte[] packed = packed(codec);
        Limits limits = new Limits(1, PLAIN.length + 1, 1, 1);
        ByteSink sink = new ByteSink(0);

        codec.decompressInto(sink, packed, 0, packed.length, limits, "a chunk");

        assertThat(sink.toArray()).isEqualTo(PLAIN);
        assertThatThrownBy(() -> codec.decompressInto(sink, packed, 0, packed.length, limits, "a chunk"))
                .isInstanceOf(DataException.class)
                .hasMessageContaining("maxCellBytes");
    }

    @Test
    void zstdFramesEndToEndAreReadAsOne() throws Exception {
        byte[] two = Bytes.concat(Zstd.compress(PLAIN), Zstd.compress(new byte[] {7}));
        ByteSink sink = new ByteSink(0);

        Codec.ZSTD.decompressInto(sink, two, 0, two.length, Limits.DEFAULT, "a chunk");

        assertThat(sink.toArray()).isEqualTo(Bytes.concat(PLAIN, new byte[] {7}));
    }

    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"BLOSC", "LZ4_HADOOP"})
    void streamsWhatItDecompresses(Codec codec) throws IOException {
        byte[] packed = packed(codec);
        assertThat(codec.streams()).isTrue();
        try (InputStream in = codec.decompressing(() -> new ByteArrayInputStream(packed), PLAIN.length)) {
            assertThat(in.readAllBytes()).isEqualTo(PLAIN);
        }
    }
}
