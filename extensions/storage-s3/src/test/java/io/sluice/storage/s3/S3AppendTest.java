package io.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.FileOptions;
import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.StorageException;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class S3AppendTest {
    private final S3Server server = S3Server.shared();
    private final String bucket = server.newBucket();
    private final String folder = "s3://" + bucket + "/out/";

    private WriteResult append(Map<String, String> options, int first, int count, boolean hasSidecar) {
        return Sluice.fromRows(IntStream.range(first, first + count)
                        .mapToObj(id -> Map.of("id", id))
                        .toList())
                .writeParquet(
                        folder,
                        FileOptions.append(),
                        FileOptions.shardSize(1),
                        FileOptions.sidecar(hasSidecar),
                        WriteOptions.outputStorage(options));
    }

    private List<Object> checkedIds() {
        Pipeline rows = Sluice.read(folder, ReadOptions.storageOptions(server.options()));
        assertThat(rows.check()).isPositive();
        return rows.stream().map(row -> row.get("id")).toList();
    }

    @ParameterizedTest
    @CsvSource({"1, false", "2, true"})
    void aWriterThatIsOvertakenGoesAfterTheOther(int shards, boolean hasSidecar) throws IOException {
        assertThat(append(server.options(), 0, 1, hasSidecar).rows()).isEqualTo(1);
        try (Gateway gateway = new Gateway()) {
            AtomicBoolean isFirst = new AtomicBoolean(true);
            gateway.rule = request -> {
                if (request.query().containsKey("uploads") && isFirst.getAndSet(false)) {
                    assertThat(append(server.options(), 1, 1, hasSidecar).rows())
                            .isEqualTo(1);
                }
                return null;
            };

            assertThat(append(gateway.options(), 2, shards, hasSidecar).files())
                    .startsWith(folder + "part-00002.parquet");
        }
        assertThat(checkedIds())
                .isEqualTo(IntStream.range(0, 2 + shards).boxed().toList());
        assertThat(server.keys(bucket)).hasSize(2 + shards + (hasSidecar ? 1 : 0));
    }

    @Test
    void aFailureTakesBackTheShardsThatHadAppeared() throws IOException {
        assertThat(append(server.options(), 0, 1, true).rows()).isEqualTo(1);
        List<String> before = server.keys(bucket);
        try (Gateway gateway = new Gateway()) {
            gateway.rule = request ->
                    request.isCompletion() && request.key().endsWith("00002.parquet") ? Gateway.Answer.DENIED : null;

            assertThatThrownBy(() -> append(gateway.options(), 1, 2, true)).isInstanceOf(StorageException.class);
        }
        assertThat(server.keys(bucket)).isEqualTo(before);
        assertThat(checkedIds()).containsExactly(0);
    }
}
