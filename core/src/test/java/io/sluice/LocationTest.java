package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LocationTest {
    @TempDir
    Path dir;

    private Location root() {
        return Location.of(dir.toString(), Map.of());
    }

    @Test
    void listsAndReadsOnAnotherMachine() throws IOException {
        LinesReader.write(dir.resolve("b/c.lines"), 7, 8);
        LinesReader.write(dir.resolve("skipped/d.lines"), 0, 1);
        Files.writeString(dir.resolve("a.txt"), "hello");
        Location copy = Sources.shipped(root(), Location.class);

        assertThat(copy.list()).map(Location::name).containsExactly("a.txt", "b", "skipped");
        assertThat(copy.filesBelow(name -> !name.equals("skipped")).keySet()).containsExactly("a.txt", "b/c.lines");
        assertThat(copy.child("a.txt").read(1, 3)).asString().isEqualTo("ell");
        assertThat(copy.child("a.txt").readAll(Limits.DEFAULT)).asString().isEqualTo("hello");
        assertThat(copy.child("b/c.lines").parent()).isEqualTo(copy.child("b"));
        assertThat(copy.child("b").isFolder()).isTrue();
        assertThat(copy.child("none").find()).isEmpty();
        assertThat(copy).isEqualTo(root()).hasSameHashCodeAs(root());
    }

    @Test
    void failuresNameThePlace() throws IOException {
        Files.writeString(dir.resolve("a.txt"), "hello");
        Location listed = root().child("a.txt").require();

        assertThatThrownBy(() -> listed.readAll(new Limits(1, 4, 1, 1)))
                .hasMessageContainingAll("a.txt", "maxCellBytes");
        assertThatThrownBy(() -> root().child("none").require())
                .isInstanceOf(StorageException.class)
                .hasMessageContaining("none");
        Files.writeString(dir.resolve("a.txt"), "changed");
        assertThatThrownBy(() -> listed.read(0, 1)).hasMessageContainingAll("a.txt", "changed during the run");
    }

    @Test
    void itsTextHoldsNoSecret() {
        Location signed = root().at("https://me:secret@example.invalid/a/b.csv?signature=secret");

        assertThat(signed).hasToString("https://example.invalid/a/b.csv");
        assertThat(signed.name()).isEqualTo("b.csv");
        assertThat(root().at("s3://key:secret@bucket/a")).hasToString("s3://bucket/a");
        assertThat(root().at("hf://datasets/a/b@main")).hasToString("hf://datasets/a/b@main");
        assertThatThrownBy(() -> signed.child("c"))
                .hasMessageContaining("query")
                .hasMessageNotContaining("secret");
    }

    @Test
    void aNameStaysANameInAWebAddress() {
        assertThat(root().at("https://example.invalid/a/").child("b c/d?#%").address())
                .isEqualTo("https://example.invalid/a/b%20c/d%3F%23%25");
    }

    @Test
    void theFingerprintFollowsEveryFileBelow() throws IOException {
        LinesReader.write(dir.resolve("b/c.lines"), 0, 1);
        String before = root().fingerprint();
        assertThat(root().fingerprint()).isEqualTo(before);

        LinesReader.write(dir.resolve("b/c.lines"), 0, 2);

        assertThat(root().fingerprint()).isNotEqualTo(before);
    }
}
