package io.sluice.storage.s3;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Pipeline;
import io.sluice.ReadOptions;
import io.sluice.Sluice;
import io.sluice.WriteOptions;
import io.sluice.spi.Plugins;
import io.sluice.spi.Staging;
import io.sluice.storage.s3.Gateway.Answer;
import io.sluice.storage.s3.Gateway.Request;
import io.sluice.testkit.RepeatingCluster;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** S3 under narrow policies, failures, and the habits of other services. */
class S3RightsTest {
    private static final Predicate<Request> DELETES =
            request -> request.method().equals("DELETE") && !request.query().containsKey("uploadId");

    private final S3Server s3 = S3Server.shared();
    private final String bucket = s3.newBucket();
    private final String root = "s3://" + bucket + "/";
    private final Gateway gateway = new Gateway();

    S3RightsTest() throws IOException {}

    @AfterEach
    void stop() {
        gateway.close();
    }

    private void write(String output, int from, int to, boolean overwrites) {
        Samples.episodes(from, to - from, 1)
                .writeParquet(
                        root + output,
                        WriteOptions.outputStorage(gateway.options()),
                        WriteOptions.OVERWRITE.is(overwrites),
                        output.endsWith("/")
                                ? ParquetWriteOptions.shardSize(1)
                                : WriteOptions.OVERWRITE.is(overwrites));
    }

    private Pipeline read(String input) {
        return Sluice.read(root + input, ReadOptions.storageOptions(gateway.options()));
    }

    private void deny(Predicate<Request> forbidden) {
        gateway.rule = request -> forbidden.test(request) ? Answer.DENIED : null;
    }

    @Test
    void aFolderThatAFailureLeftMixedIsRefusedUntilItIsWrittenAgain() {
        write("out/", 0, 3, false);
        deny(request -> request.isCompletion() && request.key().endsWith("00001.parquet"));

        assertThatThrownBy(() -> write("out/", 10, 13, true)).hasMessageContaining("marked as unfinished");

        for (String input : List.of("out", "out/", "out/*.parquet", "out/part-*", "**/*.parquet")) {
            assertThatThrownBy(read(input)::count).as(input).hasMessageContaining("has not finished");
        }
        deny(request -> false);
        write("out/", 20, 21, true);
        assertThat(Samples.ids(read("out"))).containsExactly(20L);
        assertThat(s3.keys(bucket)).containsExactly("out/part-00000.parquet");
    }

    @Test
    void aFailureBeforeAnyOldFileChangedLeavesTheOldFolderReadable() {
        write("out/", 0, 2, false);
        deny(request -> request.isCompletion() && request.key().endsWith("00000.parquet"));

        assertThatThrownBy(() -> write("out/", 10, 13, true)).hasMessageContaining("denied");
        assertThat(Samples.ids(read("out"))).containsExactly(0L, 1L);
    }

    @Test
    void aNewFolderThatCannotBeRemovedAfterAFailureStaysMarked() {
        deny(DELETES.or(request -> request.isCompletion() && request.key().endsWith("00001.parquet")));

        assertThatThrownBy(() -> write("out/", 0, 3, false)).hasMessageContaining("denied");
        assertThatThrownBy(read("out")::count).hasMessageContaining("has not finished");
    }

    @Test
    void anotherWritersFileAmongOursKeepsTheMark() {
        gateway.rule = request -> {
            if (request.isCompletion() && request.key().endsWith("00001.parquet")) {
                s3.put(bucket, "out/part-00000.parquet", new byte[1]);
            }
            return null;
        };
        assertThatThrownBy(() -> write("out/", 0, 2, true)).hasMessageContaining("another writer");
        assertThatThrownBy(read("out")::count).hasMessageContaining("has not finished");
    }

    @Test
    void rightsOnTheFolderAloneAndNoneToDeleteSuffice() {
        // As on AWS, a policy that limits listing to a prefix denies a look at any missing object.
        deny(DELETES.or(request -> !request.key().startsWith("out/")
                || (request.method().equals("HEAD") && !s3.keys(bucket).contains(request.key()))));

        write("out/", 0, 2, false);
        write("out/", 10, 13, true);
        assertThat(Samples.ids(read("out"))).containsExactly(10L, 11L, 12L);

        assertThatThrownBy(() -> write("out/", 20, 21, true)).hasMessageContaining("may not be deleted");
        assertThat(Samples.ids(read("out/*"))).containsExactly(10L, 11L, 12L);
    }

    @Test
    void aClusterStaysInsideTheFolder() {
        write("in/", 0, 3, false);
        deny(request -> !request.key().matches("(in|out)/.*"));

        read("in/").writeOn(new RepeatingCluster(), root + "out/");
        assertThat(Samples.ids(read("out/"))).containsExactly(0L, 1L, 2L);
    }

    @Test
    void aFileNeedsOnlyTheRightToPutAndStillReplacesNothing() {
        deny(request -> !List.of("PUT", "POST").contains(request.method()));

        write("a.parquet", 0, 1, false);
        assertThatThrownBy(() -> write("a.parquet", 5, 6, false)).hasMessageContaining("--overwrite");

        deny(request -> false);
        assertThat(Samples.ids(read("a.parquet"))).containsExactly(0L);
    }

    @Test
    void aWriteAsksOnceAboutEachCompanionAndAClaimOnceAboutItsFile() throws IOException {
        write("a.parquet", 0, 1, false);

        assertThat(gateway.requests)
                .filteredOn(request -> request.method().equals("HEAD"))
                .extracting(Request::key)
                .filteredOn(key -> key.startsWith("a.parquet."))
                .containsExactly("a.parquet.metadata.yaml", "a.parquet.rejects.jsonl");
        gateway.requests.clear();
        Plugins.load()
                .storageOf(root, gateway.options())
                .stage(root + "b", Staging.Terms.ofFile(false))
                .close();
        assertThat(gateway.requests).extracting(Request::key).containsExactly("b");
    }

    @Test
    void aServiceWithoutConditionsIsWrittenTo() {
        gateway.rule =
                request -> request.headers().containsKey("If-None-Match") ? Answer.error(501, "NotImplemented") : null;
        write("out/", 0, 2, false);
        assertThat(Samples.ids(read("out"))).containsExactly(0L, 1L);
    }

    @Test
    void anEmptyObjectHidesNoFolder() {
        write("t/", 0, 2, false);
        // S3Proxy keeps objects as files, so it cannot hold both.
        gateway.rule =
                request -> request.method().equals("HEAD") && request.key().equals("t") ? new Answer(200, "") : null;
        assertThat(Samples.ids(read("t"))).containsExactly(0L, 1L);
    }

    @Test
    void listingsGoPastAnEmptyPageAndAskForEncodedKeysBelowASlash() {
        write("a b+c/", 0, 2, false);
        gateway.requests.clear();
        gateway.rule = request -> request.isListing() && !request.query().containsKey("continuation-token")
                ? new Answer(
                        200,
                        "<ListBucketResult><IsTruncated>true</IsTruncated><NextContinuationToken>a"
                                + "</NextContinuationToken></ListBucketResult>")
                : null;

        assertThat(Samples.ids(read("a b+c"))).containsExactly(0L, 1L);
        assertThat(Samples.ids(read("a b+c/part-*"))).containsExactly(0L, 1L);
        assertThat(gateway.requests).filteredOn(Request::isListing).allSatisfy(request -> {
            assertThat(request.key()).endsWith("/");
            assertThat(request.query()).containsEntry("encoding-type", "url");
        });
    }

    @Test
    void payerAndEncryptionAreSent() {
        deny(request -> true);
        Pipeline rows = Samples.episodes(0, 1, 1);

        assertThatThrownBy(() -> rows.writeParquet(
                        root + "a.parquet",
                        WriteOptions.outputStorage(gateway.options("requesterPays=true", "sseKmsKeyId=alias/k"))))
                .hasMessageContaining("denied");

        assertThat(gateway.requests)
                .allMatch(request -> "requester".equals(request.headers().getFirst("x-amz-request-payer")))
                .filteredOn(request -> request.query().containsKey("uploads"))
                .singleElement()
                .satisfies(request -> assertThat(request.headers())
                        .containsEntry("X-amz-server-side-encryption", List.of("aws:kms"))
                        .containsEntry("X-amz-server-side-encryption-aws-kms-key-id", List.of("alias/k")));
    }
}
