package io.sluice.support.array;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class NamedPathsTest {
    @Test
    void namesAPathByItsLastSegmentUnlessItIsNamed() {
        assertThat(NamedPaths.parse(List.of("obs/state", " rgb = obs/cam/0 ")))
                .containsExactly(entry("state", "obs/state"), entry("rgb", "obs/cam/0"));
    }

    @Test
    void noneSelectsNothingOnlyWhenAlone() {
        assertThat(NamedPaths.parse(List.of("none"))).isEmpty();
        assertThat(NamedPaths.parse(List.of("none", "a"))).containsOnlyKeys("none", "a");
    }

    @Test
    void refusesAClashAndAnEmptyHalf() {
        assertThatThrownBy(() -> NamedPaths.parse(List.of("a/x", "b/x"))).hasMessageContaining("would be named 'x'");
        for (String item : List.of("a=", "=a", "a/")) {
            assertThatThrownBy(() -> NamedPaths.parse(List.of(item))).hasMessageContaining("expected name=path");
        }
    }
}
