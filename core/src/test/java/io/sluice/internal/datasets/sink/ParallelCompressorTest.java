package io.sluice.internal.datasets.sink;

import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import io.sluice.internal.engine.WorkerPool;
import io.sluice.internal.storage.Compression;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Random;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParallelCompressorTest {
    private static byte[] compress(Compression compression, byte[] plain, int threads, int step) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (WorkerPool workers = new WorkerPool(threads)) {
            ParallelCompressor compressor = new ParallelCompressor(compression, 1, workers, out);
            for (int at = 0; at < plain.length; at += step) {
                compressor.write(plain, at, Math.min(step, plain.length - at));
            }
            compressor.seal();
        }
        return out.toByteArray();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, ParallelCompressor.PIECE_BYTES, 5 * ParallelCompressor.PIECE_BYTES + 3})
    void theBytesDependOnNeitherWorkersNorCallsAndDecodeAsOneStream(int size) throws IOException {
        byte[] plain = new byte[size];
        Random random = new Random(size);
        for (int i = 0; i < size; i++) {
            plain[i] = (byte) random.nextInt(4);
        }
        for (Compression compression : List.of(Compression.GZIP, Compression.ZSTD)) {
            byte[] alone = compress(compression, plain, 1, 1000);
            InputStream stored = new ByteArrayInputStream(alone);

            assertThat(compress(compression, plain, 4, 3_000_000)).isEqualTo(alone);
            try (InputStream in =
                    compression == Compression.GZIP ? new GZIPInputStream(stored) : new ZstdInputStream(stored)) {
                assertThat(in.readAllBytes()).isEqualTo(plain);
            }
        }
    }
}
