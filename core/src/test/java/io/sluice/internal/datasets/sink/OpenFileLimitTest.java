package io.sluice.internal.datasets.sink;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class OpenFileLimitTest {
    private final OpenFileLimit<String> two = new OpenFileLimit<>(2);

    @Test
    void theFileThatWasWrittenLeastRecentlyIsClosed() {
        assertThat(Stream.of("a", "b", "a", "c", "b").map(key -> two.use(key).orElse("none")))
                .containsExactly("none", "none", "none", "b", "a");
    }

    @Test
    void aFileThatEndedByItselfMakesRoom() {
        assertThat(Stream.of("a", "b").map(two::use)).allMatch(Optional::isEmpty);
        two.closed("b");

        assertThat(two.use("c")).isEmpty();
    }
}
