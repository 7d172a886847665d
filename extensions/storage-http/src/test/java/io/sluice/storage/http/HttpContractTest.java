package io.sluice.storage.http;

import io.sluice.storage.http.servers.Samples;
import io.sluice.storage.http.servers.WebServer;
import io.sluice.testkit.StorageContract;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;

class HttpContractTest extends StorageContract {
    private WebServer server;

    @Override
    protected String emptyFolder(Path scratch) throws IOException {
        server = new WebServer(scratch);
        return server.url() + "/";
    }

    @Override
    protected boolean canWrite() {
        return false;
    }

    @Override
    protected void put(String name, byte[] content) throws IOException {
        Samples.write(server.folder.resolve(name), content);
    }

    @AfterEach
    void stop() {
        server.close();
    }
}
