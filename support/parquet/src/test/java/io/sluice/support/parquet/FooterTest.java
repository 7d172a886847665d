package io.sluice.support.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import shaded.sluice.parquet.format.FileMetaData;

class FooterTest {
    private static Footer read(FileMetaData metadata) throws IOException {
        return Footers.read(Footer.encode(metadata), DecryptionProperties.NONE);
    }

    @Test
    void ourParserAgreesWithThrift() throws IOException {
        Footer footer = read(Footers.twoColumns());
        StoredChunk chunk = footer.groups().get(0).chunks().get(1);

        assertThat(footer.metadata()).isEqualTo(Footers.twoColumns());
        assertThat(footer.outline())
                .isEqualTo(Footers.twoColumns().setNum_rows(0).setRow_groups(List.of()));
        assertThat(List.of(chunk.entries(), chunk.plainBytes(), chunk.storedBytes(), chunk.start()))
                .containsExactly(2L, 30L, 20L, 4L);
    }

    @Test
    void rowsAreCountedByRowGroupAndMayNotBeFewerThanDeclared() throws IOException {
        assertThat(read(Footers.twoColumns().setNum_rows(0)).rowCount()).isEqualTo(2);
        assertThatThrownBy(() -> read(Footers.twoColumns().setNum_rows(3))).hasMessageContaining("counts 3 rows");
    }

    @Test
    void aFooterThatIsCutAnywhereIsCorrupt() throws IOException {
        byte[] whole = Footer.serialize(Footers.twoColumns());
        for (int length = 0; length < whole.length; length++) {
            byte[] tail = Footer.tailOf(Arrays.copyOf(whole, length), Footer.magic());
            assertThatThrownBy(() -> Footers.read(tail, DecryptionProperties.NONE))
                    .hasMessageContaining("corrupt");
        }
    }
}
