package io.sluice.reader.hf;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HubListingTest {
    @Test
    void aDatasetOfManyFoldersTakesOneListing(@TempDir Path dir) throws IOException {
        try (HubServer hub = new HubServer(dir)) {
            hub.pageSize = 1000;
            Path wide = hub.commit("org/wide", "main");
            for (int folder = 0; folder < 600; folder++) {
                Files.createDirectories(wide.resolve("all/" + folder));
            }
            Samples.episodes(7, 1, 10).writeParquet(wide.resolve("all/300/train.parquet"));

            assertThat(Samples.ids(Sluice.read("hf://datasets/org/wide", ReadOptions.storageOptions(hub.options()))))
                    .containsExactly(7L);
            assertThat(hub.apiCalls()).isOne();
        }
    }
}
