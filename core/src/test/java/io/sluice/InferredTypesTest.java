package io.sluice;

import static io.sluice.expr.Expr.parse;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.data.Type;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What core does for a format whose types follow from its values. */
class InferredTypesTest {
    private enum Grip {
        FIRM
    }

    private record Sale(String zipCode, BigDecimal price, UUID id, Grip grip, Duration took, Optional<String> note) {}

    private record Count(int n) {}

    @TempDir
    Path dir;

    private Pipeline read(String text, Setting... settings) throws IOException {
        return Sluice.read(Files.writeString(dir.resolve("in.csv"), text), settings);
    }

    @Test
    void aLateValueWidensItsColumnUnlessItIsPastTheCap() throws IOException {
        String text = "k,n\n1,1\n2,2\n3,x\n";
        assertThat(read(text).materialize().get(0).get("n")).isEqualTo("1");
        assertThat(read(text).take(2).get(0).get("n")).isEqualTo(1L);
        assertThat(read(text).filter(parse("k > 1")).take(2).get(0).get("n")).isEqualTo("2");
    }

    @Test
    void aStepThatFitsOnlyTheSettledTypesRuns() throws IOException {
        assertThat(read("n\n1\nx\n").filter(parse("starts_with(n, 'x')")).count())
                .isOne();
    }

    @Test
    void aMistypedNameIsRefusedEvenIfItsColumnIsNotRead() throws IOException {
        assertThatThrownBy(
                        read("zip,n\n1,2\n", Setting.of("dtypes", "zap=string")).select("n")::materialize)
                .hasMessageContainingAll("'zap'", "did you mean 'zip'");
        assertThatThrownBy(read("zip,n\n1,2\n").select("zap")::materialize).hasMessageContaining("did you mean 'zip'");
    }

    @Test
    void skippedRecordsAreCountedAndKeptButReplaceNoOtherFile() throws IOException {
        Path kept = dir.resolve("bad.log");
        List<String> warnings = new ArrayList<>();
        Pipeline rows = read("n\n1\n2,3\n", ReadOptions.skipBadRows(), ReadOptions.badRowsPath(kept.toString()))
                .listener(new RunListener() {
                    @Override
                    public void warning(String message) {
                        warnings.add(message);
                    }
                });

        assertThat(rows.count() + rows.count()).isEqualTo(2);
        assertThat(warnings).hasSize(2).allMatch(warning -> warning.startsWith("skipped 1 bad record"));
        assertThat(Files.readString(kept)).containsOnlyOnce("\"line\":3,\"reason\":\"it is ragged\",\"text\":\"2,3\"");

        Files.writeString(kept, "mine");
        assertThatThrownBy(rows::count).hasMessageContaining("not a file of bad rows");
    }

    @Test
    void aRecordsComponentsSayHowTextIsParsedThroughTheSteps() throws IOException {
        UUID id = new UUID(1, 2);
        Pipeline sales = read("zip,price,id,grip,took,k,other\n00501,19.90," + id + ",FIRM,PT2S,1,x\n")
                .rename("zip", "zip_code")
                .drop("other")
                .cast("k", Type.INT8)
                .withColumn("twice", parse("k * 2"))
                .filter(parse("twice = 2"))
                .filter(row -> true);

        try (Stream<Sale> records = sales.stream(Sale.class)) {
            assertThat(records)
                    .containsExactly(new Sale(
                            "00501", new BigDecimal("19.90"), id, Grip.FIRM, Duration.ofSeconds(2), Optional.empty()));
        }
    }

    @Test
    void aRowThatFitsNoRecordIsNamedByFileLineAndValue() throws IOException {
        record Held(Grip grip) {}
        try (Stream<Held> records = read("grip\nFIRM\nLOOSE\n").stream(Held.class)) {
            assertThatThrownBy(records::toList).hasMessageContainingAll("in.csv", "line 3", "'LOOSE'");
        }
        try (Stream<Count> records = read("n\n3000000000\n").stream(Count.class)) {
            assertThatThrownBy(records::toList).hasMessageContainingAll("in.csv", "3000000000");
        }
    }

    @Test
    void workOnBlocksComesBackInOrderAndAFailureInItsPlace() throws IOException {
        List<Long> results = new ArrayList<>();
        try (Cursor<Long> quotients = read("n\n1\n2\n0\n4\n")
                .workers(3)
                .blocks(block -> () -> 8 / block.row(0).getLong("n"))) {
            assertThatThrownBy(() -> quotients.forEachRemaining(results::add)).isInstanceOf(ArithmeticException.class);
        }
        assertThat(results).containsExactly(8L, 4L);
    }

    @Test
    void textInAFolderIsKnownByItsHeaderOrItsNumberAndOtherwiseRefused() throws IOException {
        for (String name : List.of("a.csv", "b.txt", "more")) {
            Files.writeString(dir.resolve(name), "n,m\n1,2\n");
        }
        Files.writeString(dir.resolve("000000_0"), "m\n3\n");
        Files.writeString(dir.resolve("about.txt"), "Some words.\n");
        Files.writeString(dir.resolve("stats.json"), "{}");
        assertThat(Sluice.read(dir).count()).isEqualTo(4);

        for (String name : List.of("a.csv.bak", "c.txt", "todo", "a.orc")) {
            Path doubtful = Files.writeString(dir.resolve(name), "x,y\n1,2\n");
            assertThatThrownBy(Sluice.read(dir)::count).hasMessageContaining(name);
            Files.delete(doubtful);
        }
    }
}
