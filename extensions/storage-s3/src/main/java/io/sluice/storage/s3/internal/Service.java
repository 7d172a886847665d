package io.sluice.storage.s3.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.spi.Retries;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Calls S3 with Sluice's retries, and words its failures. The SDK's own messages can quote a request's signature. */
record Service(S3Client client, Retries retries) {
    /** The condition on a request did not hold. */
    static final class Changed extends IOException {
        private static final long serialVersionUID = 1;

        Changed() {
            super("the file changed while it was being read; run again");
        }
    }

    @CanIgnoreReturnValue
    <T> T call(S3Path path, Function<S3Client, T> request) throws IOException {
        return retries.run(() -> callOnce(path, request));
    }

    <T> T callOnce(S3Path path, Function<S3Client, T> request) throws IOException {
        try {
            return request.apply(client);
        } catch (S3Exception e) {
            throw explain(path, e);
        } catch (SdkClientException | UncheckedIOException e) {
            if (String.valueOf(e.getMessage()).contains("Unable to load credentials")) {
                throw new IOException(
                        "no AWS credentials were found; set AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY or AWS_PROFILE,"
                                + " or the storage option anonymous=true for a public bucket");
            }
            throw Retries.Transient.broken(e);
        }
    }

    private static IOException explain(S3Path path, S3Exception failure) {
        int status = failure.statusCode();
        String code = failure.awsErrorDetails() == null
                ? ""
                : requireNonNullElse(failure.awsErrorDetails().errorCode(), "");
        String answer = (status + " " + code).strip();
        // A copy or a completion can fail after its status of 200 has been sent.
        if (Retries.mayPass(status)
                || Set.of("RequestTimeout", "InternalError", "SlowDown").contains(code)) {
            return new Retries.Transient("S3 answered " + answer, null);
        }
        return switch (status) {
            case 401, 403 ->
                new IOException(
                        "access is denied (" + answer + "); check the credentials, and that they may list the bucket");
            case 404 ->
                code.equals("NoSuchBucket")
                        ? new IOException("there is no bucket " + path.bucket())
                        : new NoSuchFileException(path.toString());
            case 412, 416 -> new Changed();
            default ->
                new IOException("S3 answered " + answer
                        + Optional.ofNullable(failure.awsErrorDetails())
                                .flatMap(
                                        details -> details.sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region"))
                                .map(region -> "; the bucket is in " + region + ", so set that region")
                                .orElse(""));
        };
    }

    /** The object of just this key. */
    Optional<HeadObjectResponse> head(S3Path path) throws IOException {
        try {
            return Optional.of(call(
                    path,
                    s3 -> s3.headObject(request -> request.bucket(path.bucket()).key(path.key()))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** Every page of the keys that start with a path's. With a delimiter, those in its folders are summed up. */
    List<ListObjectsV2Response> pages(S3Path start, @Nullable String delimiter) throws IOException {
        List<ListObjectsV2Response> pages = new ArrayList<>();
        do {
            String token = pages.isEmpty() ? null : pages.get(pages.size() - 1).nextContinuationToken();
            if (!pages.isEmpty() && token == null) {
                throw new IOException("S3 cut a listing short, and gave no way to go on");
            }
            pages.add(call(
                    start,
                    s3 -> s3.listObjectsV2(request -> request.bucket(start.bucket())
                            .prefix(start.key())
                            .delimiter(delimiter)
                            .continuationToken(token))));
        } while (Boolean.TRUE.equals(pages.get(pages.size() - 1).isTruncated()));
        return pages;
    }

    boolean isFolder(S3Path path) throws IOException {
        ListObjectsV2Response first = call(
                path,
                s3 -> s3.listObjectsV2(request ->
                        request.bucket(path.bucket()).prefix(path.prefix()).maxKeys(1)));
        return path.key().isEmpty() || !first.contents().isEmpty();
    }

    void delete(S3Path path) throws IOException {
        call(
                path,
                s3 -> s3.deleteObject(request -> request.bucket(path.bucket()).key(path.key())));
    }
}
