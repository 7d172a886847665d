package io.sluice.storage.http;

import io.sluice.storage.http.servers.HubServer;
import io.sluice.storage.http.servers.Samples;
import io.sluice.testkit.StorageContract;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;

class HubContractTest extends StorageContract {
    private HubServer hub;
    private Path files;

    @Override
    protected String emptyFolder(Path scratch) throws IOException {
        hub = new HubServer(scratch);
        files = hub.commit("org/name", "refs/pr/3");
        return "hf://datasets/org/name@refs/pr/3/";
    }

    @Override
    protected Map<String, String> storageOptions() {
        return hub.options();
    }

    @Override
    protected boolean canWrite() {
        return false;
    }

    @Override
    protected void put(String name, byte[] content) throws IOException {
        Samples.write(files.resolve(name), content);
    }

    @AfterEach
    void stop() {
        hub.close();
    }
}
