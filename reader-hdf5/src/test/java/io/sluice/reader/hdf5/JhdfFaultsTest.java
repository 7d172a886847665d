package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.jhdf.HdfFile;
import io.jhdf.filter.DeflatePipelineFilter;
import io.jhdf.filter.FletcherChecksumFilter;
import io.jhdf.filter.Lz4Filter;
import io.jhdf.filter.LzfFilter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Why some filters are not left to jhdf. When a new version fails one of these, it may take that job. */
class JhdfFaultsTest {
    private static final int[] NO_DATA = {};

    @Test
    void lz4AllocatesWhatAChunkClaims() {
        byte[] chunk = ByteBuffer.allocate(16).putLong(Integer.MAX_VALUE).array();

        assertThatThrownBy(() -> new Lz4Filter().decode(chunk, NO_DATA)).isInstanceOf(OutOfMemoryError.class);
    }

    @Test
    void deflateCannotBeToldWhereToStop() {
        DeflatePipelineFilter deflate = new DeflatePipelineFilter();
        byte[] chunk = deflate.encode(new byte[1 << 20], NO_DATA);

        assertThat(deflate.decode(chunk, NO_DATA).length).isGreaterThan(500 * chunk.length);
    }

    @Test
    void fletcher32VerifiesNothing() {
        byte[] wrongSum = {1, 2, 0, 0, 0, 0};

        assertThat(new FletcherChecksumFilter().decode(wrongSum, NO_DATA)).startsWith(1, 2);
    }

    @Test
    void lzfTakesAStreamAsLongAsItsValuesForTheValues() {
        // One literal, and a reference that repeats it three times.
        byte[] fourSevens = {0, 7, 0x20, 0};

        assertThat(new LzfFilter().decode(fourSevens, new int[] {4, 261, 4})).isEqualTo(fourSevens);
    }

    @Test
    void bitshuffleMisreadsAShortLastBlockOfLz4(@TempDir Path dir) {
        try (HdfFile file = new HdfFile(Fixtures.unpack("bitshuffle-earliest", dir))) {
            assertThat((int[]) file.getDatasetByPath("lz4/n2501").getData())
                    .hasSize(2_501)
                    .isNotEqualTo(IntStream.range(0, 2_501).map(i -> i % 120).toArray());
        }
    }
}
