package io.sluice.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Sluice;
import java.nio.file.Path;
import java.util.Collections;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sources that are not as tidy as the recipes'. */
class LerobotSourcesTest {
    @TempDir
    Path dir;

    private Run convert(String groups, String key) {
        return Run.of(
                "convert",
                "src/test/resources/trajectories.h5",
                "-r",
                "groups=" + groups,
                "-o",
                dir + "/out/",
                "--to",
                "lerobot",
                "--robot",
                "fps=10",
                "--robot",
                "task=pick",
                "--robot",
                "actionKey=actions",
                "--robot",
                key);
    }

    @Test
    void aDatasetThatNoKeyNamesMayHaveAnyLength() {
        Run run = convert("/traj_*", "robotType=panda");

        assertThat(run.code()).as(run.err()).isZero();
        assertThat(Sluice.read(dir.resolve("out/data")).materialize())
                .hasSize(12)
                .allSatisfy(frame -> assertThat(frame.get("action"))
                        .isEqualTo(Collections.nCopies(2, (float) frame.getInt("episode_index"))));
    }

    @Test
    void oneThatAKeyNamesMustBeAsLongAsTheActions() {
        assertThat(convert("/traj_*", "stateKey=states").err()).contains("episode", "4", "3", "states");
        assertThat(dir.resolve("out")).doesNotExist();
    }

    @Test
    void aCamerasFaultNamesOnlyItsOwnEpisode() {
        assertThat(convert("/even_*", "videoKeys=rgb").err())
                .startsWith("sluice: episode /even_0 ")
                .containsOnlyOnce("episode /");
    }
}
