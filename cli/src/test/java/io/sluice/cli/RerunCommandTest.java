package io.sluice.cli;

import static io.sluice.cli.Run.output;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RerunCommandTest {
    private static final String POSES = "../examples/data/poses.csv";
    private static final String MAPPING = "../examples/data/poses.yaml";

    @TempDir
    Path dir;

    @Test
    void chunksGoToARecordingAndFromThereToParquet() {
        Path file = dir.resolve("poses.rrd");

        assertThat(output("chunks", POSES, "--mapping", MAPPING, "-o", file)).contains("3 rows");
        output("chunks", file, "-r", "allowTruncated=true", "-o", dir.resolve("tables"));

        assertThat(output("chunks", dir.resolve("tables"))).isEqualTo(output("chunks", POSES, "--mapping", MAPPING));
    }

    @Test
    void aRecordingIsReplacedOnlyWhenAsked() {
        Path file = dir.resolve("poses.rrd");
        output("convert", POSES, "-o", file);

        assertThat(Run.of("chunks", POSES, "-o", file).err()).contains("overwrite");
        assertThat(output("chunks", file)).contains("Scalars:scalars");

        output("chunks", POSES, "-o", file, "--overwrite");
        assertThat(output("chunks", file).lines())
                .containsExactlyInAnyOrderElementsOf(
                        output("chunks", POSES).lines().toList());
    }
}
