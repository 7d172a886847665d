package io.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.RobotOptions;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.episodes.Png;
import io.sluice.expr.Expr;
import io.sluice.testkit.RepeatingCluster;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class S3LerobotTest {
    private final S3Server server = S3Server.shared();
    private final String bucket = server.newBucket();
    private final String folder = "s3://" + bucket + "/all/";
    private final Setting storage = WriteOptions.outputStorage(server.options());

    /** Three episodes of two frames, the last of which has this picture. */
    private static Pipeline frames(byte[] last) {
        return Sluice.fromRows(IntStream.range(0, 6)
                        .mapToObj(n -> Map.of("episode", n / 2, "action", (double) n, "top", n == 5 ? last : picture()))
                        .toList())
                .toRobotRows(RobotOptions.fps(10), RobotOptions.task("lift"), RobotOptions.videoKeys("top"));
    }

    private static byte[] picture() {
        return new Png(64, 64, 3, 1).encode(new byte[64 * 64 * 3], 0);
    }

    private Pipeline read(String dataset) {
        return Sluice.read(dataset, ReadOptions.storageOptions(server.options()), Setting.of("numShards", "3"));
    }

    @Test
    void aDatasetIsWrittenAndEditedThere() {
        frames(picture()).writeLerobot(folder, storage);
        String some = "s3://" + bucket + "/some/";

        WriteResult edited =
                read(folder).filter(Expr.col("episode_index").gt(0)).writeAs("lerobot", new RepeatingCluster(), some);

        assertThat(edited.notes()).containsExactly("2 episodes; 2 clips of video copied");
        assertThat(read(folder).check()).isEqualTo(3);
        assertThat(read(some).check()).isEqualTo(2);
        assertThat(server.keys(bucket)).allMatch(key -> key.matches("(all|some)/(data|meta|videos)/.*"));
    }

    @Test
    void aFailureLeavesNothing() {
        assertThatThrownBy(() -> frames(new byte[] {1, 2, 3}).writeLerobot(folder, storage))
                .hasMessageContaining("episode 2");
        assertThat(server.keys(bucket)).isEmpty();
    }
}
