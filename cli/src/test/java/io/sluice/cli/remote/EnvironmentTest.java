package io.sluice.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.RobotRow;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The README's line for the Hub, as written, in a JVM whose environment names the server. */
class EnvironmentTest {
    static final class Program {
        private Program() {}

        public static void main(String[] arguments) {
            Pipeline aloha = Sluice.readLerobot("hf://datasets/lerobot/aloha_sim_transfer_cube_human");
            aloha.forEach(row -> System.out.println(RobotRow.of(row).numFrames()));
        }
    }

    @Test
    void theLineWorks(@TempDir Path dir) throws IOException, InterruptedException {
        try (HubServer hub = new HubServer(dir)) {
            hub.token = "hf_saved";
            Samples.copy(Samples.CUBES, hub.commit("lerobot/aloha_sim_transfer_cube_human", "main"));
            Samples.write(dir.resolve("home/token"), "hf_saved\n".getBytes(UTF_8));
            ProcessBuilder program = Samples.java(Program.class.getName());
            program.environment().clear();
            program.environment()
                    .putAll(Map.of(
                            "HF_ENDPOINT",
                            hub.url(),
                            "HF_HOME",
                            dir.resolve("home").toString()));
            Process process = program.start();
            assertThat(new String(process.getInputStream().readAllBytes(), UTF_8).lines())
                    .endsWith("4", "6", "5");
            assertThat(process.waitFor()).isZero();
        }
    }
}
