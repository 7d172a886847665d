package io.sluice;

import static io.sluice.LinesReader.numbers;
import static io.sluice.ReadOptions.maxRows;
import static io.sluice.ReadOptions.numShards;
import static io.sluice.expr.Expr.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.expr.Expr;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadContext;
import io.sluice.spi.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MaxRowsTest {
    @TempDir
    Path dir;

    @BeforeEach
    void writeFourFilesOfTenRows() throws IOException {
        for (int i = 0; i < 4; i++) {
            LinesReader.write(dir.resolve(i + ".lines"), 10 * i, 10 * i + 10);
        }
        LinesReader.forget();
        CountingReader.OPENED.clear();
    }

    @Test
    void capsTheWholeSourceInOrder() {
        assertThat(numbers(Sluice.read(dir, maxRows(25)).workers(7)))
                .isEqualTo(LongStream.range(0, 25).boxed().toList());
        assertThat(Sluice.read(dir, maxRows(1000)).count()).isEqualTo(40);
    }

    @Test
    void countsAfterTheReadersFilterAndBeforeTransforms() {
        Expr even = col("n").mod(2).eq(0);
        assertThat(numbers(Sluice.read(dir, ReadOptions.filter(even), maxRows(7))))
                .containsExactly(0L, 2L, 4L, 6L, 8L, 10L, 12L);
        assertThat(numbers(Sluice.read(dir, maxRows(7)).filter(even))).containsExactly(0L, 2L, 4L, 6L);
        assertThat(Sluice.read(dir, maxRows(7))
                        .flatMap(row -> List.of(row, row))
                        .count())
                .isEqualTo(14);
    }

    @Test
    void plansOneShardThatWalksTheOthers() throws IOException {
        Source source = Sluice.read(dir, maxRows(12), numShards(4)).source();

        assertThat(source.plan()).hasSize(1);
        try (BlockStream stream = source.read(source.plan().get(0))) {
            ReadContext context = ReadContext.standalone();
            assertThat(stream.next(context).rowCount()).isEqualTo(10);
            assertThat(stream.next(context).rowCount()).isEqualTo(2);
            assertThat(stream.next(context)).isNull();
        }
    }

    @Test
    void zeroRunsNoShardAndANegativeCapIsRefused() {
        Pipeline none = Sluice.read(dir, maxRows(0));

        assertThat(none.listShards()).isEmpty();
        assertThat(numbers(none)).isEmpty();
        assertThat(none.count()).isZero();
        assertThat(none.materialize()).isEmpty();
        assertThat(LinesReader.TOUCHED).isEmpty();
        assertThatThrownBy(() -> maxRows(-1))
                .isInstanceOf(OptionException.class)
                .hasMessageContaining("at least 0");
    }

    @Test
    void neverOpensLaterFiles() throws IOException {
        Files.writeString(dir.resolve("2.lines"), "corrupt");

        assertThat(Sluice.read(dir, maxRows(20)).workers(7).materialize()).hasSize(20);

        assertThat(LinesReader.TOUCHED).containsExactlyInAnyOrder("0.lines", "1.lines");
        assertThat(LinesReader.OPEN_STREAMS).hasValue(0);
        assertThatThrownBy(() -> Sluice.read(dir, maxRows(21)).count()).hasMessageContaining("2.lines");
    }

    @Test
    void shrinksTheWindowToTheCap() {
        assertThat(Sluice.read(dir, maxRows(3)).count()).isEqualTo(3);
        assertThat(LinesReader.LARGEST_WINDOW).hasValue(3);
        assertThat(LinesReader.LAST_HINT).hasValue(3);
    }

    @Test
    void slicesAUnitThatLoadsWhole() {
        assertThat(numbers(Sluice.readAs("counting", "5", maxRows(13))))
                .hasSize(13)
                .endsWith(12L);
        assertThat(CountingReader.OPENED).containsExactly("0", "1");
    }

    @Test
    void servesAnyPluginAndIgnoresTheShardLimit() {
        assertThatThrownBy(() -> Sluice.readAs("counting", "10001").count()).hasMessageContaining("maxShards");
        assertThat(Sluice.readAs("counting", "10001", maxRows(5)).count()).isEqualTo(5);
        assertThat(Sluice.readAs("counting", "10001", maxRows(5)).listShards()).hasSize(1);
    }
}
