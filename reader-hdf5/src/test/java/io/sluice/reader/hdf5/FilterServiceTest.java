package io.sluice.reader.hdf5;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FilterServiceTest {
    @TempDir
    Path dir;

    private Pipeline read(String dataset) {
        return Fixtures.read(Fixtures.unpack("foreign-earliest", dir), "datasets=x=" + dataset);
    }

    @ParameterizedTest
    @ValueSource(strings = {"alone", "then_deflate", "after_deflate", "skipped"})
    void aFilterOnTheClassPathWorksAnywhereInThePipeline(String dataset) {
        assertThat(Fixtures.lines(read(dataset))).containsExactly("{'x':[0,1,2,3,4,5]}");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        short | has 5 bytes, not 6
        long | has 7 bytes
        refused | no mark
        bomb | cannot be decompressed
        huge_lz4 | has 2147483647 bytes
        huge_bitshuffle | claims 2147483647 bytes
        unknown | (id 301) is not supported; add a jar
        """)
    void namesTheDatasetWhoseChunkCannotBeDecoded(String dataset, String cause) {
        assertThatThrownBy(() -> read(dataset).check())
                .isInstanceOf(DataException.class)
                .hasMessageContainingAll("/" + dataset, cause);
    }
}
