package io.sluice.fuzz;

import static org.assertj.core.api.Assertions.assertThatNoException;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each input under {@code findings/TARGET} once broke that target, in the way that its name says. */
class FindingsTest {
    static List<Path> findings() throws IOException {
        try (Stream<Path> files = Files.walk(Path.of("src/test/resources/findings"))) {
            return files.filter(Files::isRegularFile).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("findings")
    @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void isReadOrRefused(Path finding, @TempDir Path folder) {
        Target target = Target.named(finding.getParent().getFileName().toString());

        assertThatNoException().isThrownBy(() -> target.survive(Files.readAllBytes(finding), folder));
    }
}
