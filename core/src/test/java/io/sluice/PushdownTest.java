package io.sluice;

import static io.sluice.expr.Expr.col;
import static io.sluice.expr.Expr.parse;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class PushdownTest {
    private static Pipeline read(Setting... settings) {
        return Sluice.readAs("lines", "absent", settings);
    }

    /** The reader's columns, and its condition if it has one. */
    private static List<String> pushed(Pipeline pipeline) {
        return pipeline.explain()
                .lines()
                .filter(line -> line.startsWith("  "))
                .map(line -> line.substring(line.indexOf(": ") + 2))
                .toList();
    }

    @Test
    void aPlanListsItsSteps() {
        assertThat(read(ReadOptions.maxRows(5))
                        .filter(col("a").gt(1))
                        .select("b")
                        .map(row -> row)
                        .explain())
                .isEqualTo("""
                        read lines absent
                          columns: a, b
                        maxRows 5
                        filter gt(a, 1)
                        select b
                        map, a callback
                        """);
    }

    @Test
    void aLateSelectNarrowsTheReadToWhatTheStepsUse() {
        assertThat(pushed(read().withColumn("sum", parse("a + b"))
                        .cast("c", Type.INT8)
                        .explode("d")
                        .select("sum", "e.f")))
                .containsExactly("a, b, c, d, e.f");
        assertThat(pushed(read().drop("a"))).containsExactly("all");
    }

    @Test
    void aConditionFollowsARenameAndJoinsTheReadersOwn() {
        assertThat(pushed(read(ReadOptions.filter(parse("k = 1")))
                        .rename("a", "b")
                        .filter(parse("b > 2"))))
                .containsExactly("all", "and(eq(k, 1), gt(a, 2))");
    }

    @Test
    void onlyThePartsOnUnchangedColumnsGoDown() {
        Pipeline changed = read().withColumn("a", parse("a + 1"))
                .cast("b", Type.INT8)
                .explode("c")
                .rename("d", "e")
                .drop("f.g");

        assertThat(pushed(changed.filter(parse("a > 1 and b > 1 and c.x > 1 and d > 1 and f.g > 1 and z > 1"))))
                .containsExactly("all", "gt(z, 1)");
        assertThat(pushed(changed.filter(parse("a > 1 or z > 1")))).containsExactly("all");
    }

    @Test
    void aPathIntoASelectedStructStaysSinceAColumnOfThatNameWouldWin() {
        assertThat(pushed(read().select("a").filter(parse("a.b > 1")))).containsExactly("a");
    }

    @Test
    void nothingGoesPastACallbackOrEpisodes() {
        for (Pipeline barrier : List.of(read().filter(row -> true), read().toRobotRows())) {
            assertThat(pushed(barrier.filter(parse("a > 1")).select("a"))).containsExactly("all");
        }
    }
}
