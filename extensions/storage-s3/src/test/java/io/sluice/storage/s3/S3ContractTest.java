package io.sluice.storage.s3;

import io.sluice.testkit.StorageContract;
import java.nio.file.Path;
import java.util.Map;

class S3ContractTest extends StorageContract {
    @Override
    protected String emptyFolder(Path scratch) {
        return "s3://" + S3Server.shared().newBucket() + "/inside/";
    }

    @Override
    protected Map<String, String> storageOptions() {
        return S3Server.shared().options();
    }
}
