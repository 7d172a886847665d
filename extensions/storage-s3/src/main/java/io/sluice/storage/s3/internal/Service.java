package io.sluice.storage.s3.internal;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Throwables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.spi.Retries;
import io.sluice.support.bytes.Slf4j;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.EncodingType;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Calls S3 with Sluice's retries, and words its failures. The SDK's own messages can quote a request's signature. */
record Service(
        S3Client client,
        Retries retries,
        @Nullable String encryption,
        @Nullable String kmsKey) {
    static Service of(Settings settings) {
        Slf4j.prepare();
        Optional<String> key = settings.find(S3Options.KMS_KEY);
        String encryption = settings.find(S3Options.ENCRYPTION).orElse(key.isPresent() ? "aws:kms" : null);
        if (key.isPresent() && "AES256".equals(encryption)) {
            throw new OptionException("sseKmsKeyId is for aws:kms, not for AES256; leave one of the two out");
        }
        return new Service(Clients.of(settings), Retries.of(settings), encryption, key.orElse(null));
    }

    /** The user lacks a right. Without the right to list, S3 also says this of an object that is not there. */
    static final class Denied extends AccessDeniedException {
        private static final long serialVersionUID = 1;

        Denied(String answer) {
            super(
                    null,
                    null,
                    "access is denied (" + answer + "); check the credentials, and that they may list the bucket."
                            + " A requester-pays bucket needs the storage option requesterPays=true");
        }
    }

    /** The service does not know something in the request. */
    static final class Refused extends IOException {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }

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
        } catch (Credentials.Unavailable | SdkClientException | UncheckedIOException e) {
            for (Throwable cause : Throwables.getCausalChain(e)) {
                if (cause instanceof Credentials.Unavailable) {
                    throw new IOException(cause.getMessage());
                }
                if (cause instanceof CertificateException) {
                    throw new IOException(
                            "the service's certificate is not trusted; name its authority's PEM file in AWS_CA_BUNDLE");
                }
            }
            throw Retries.Transient.broken(e);
        }
    }

    private static String codeOf(AwsServiceException failure) {
        return failure.awsErrorDetails() == null
                ? ""
                : requireNonNullElse(failure.awsErrorDetails().errorCode(), "");
    }

    static String answerOf(AwsServiceException failure) {
        return (failure.statusCode() + " " + codeOf(failure)).strip();
    }

    private static IOException explain(S3Path path, S3Exception failure) {
        int status = failure.statusCode();
        String code = codeOf(failure);
        String answer = answerOf(failure);
        // A copy or a completion can fail after its status of 200 has been sent.
        if (Retries.mayPass(status)
                || Set.of("RequestTimeout", "InternalError", "SlowDown").contains(code)) {
            return new Retries.Transient("S3 answered " + answer, null);
        }
        return switch (status) {
            case 401, 403 -> new Denied(answer);
            case 404 ->
                code.equals("NoSuchBucket")
                        ? new IOException("there is no bucket " + path.bucket())
                        : new NoSuchFileException(path.toString());
            case 412, 416 -> new Changed();
            default ->
                new Refused("S3 answered " + answer
                        + Optional.ofNullable(failure.awsErrorDetails())
                                .flatMap(
                                        details -> details.sdkHttpResponse().firstMatchingHeader("x-amz-bucket-region"))
                                .map(region -> "; the bucket is in " + region + ", so set that region")
                                .orElse(""));
        };
    }

    /** The object of just this key. */
    @CanIgnoreReturnValue
    Optional<HeadObjectResponse> head(S3Path path) throws IOException {
        try {
            return Optional.of(call(
                    path,
                    s3 -> s3.headObject(request -> request.bucket(path.bucket()).key(path.key()))));
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    /** The same, where an object that the user may not see counts as none. */
    Optional<HeadObjectResponse> headIfAllowed(S3Path path) throws IOException {
        try {
            return head(path);
        } catch (Denied e) {
            return Optional.empty();
        }
    }

    /** Every page of the keys in a folder. With a delimiter, those in its folders are summed up. */
    List<ListObjectsV2Response> pages(S3Path folder, @Nullable String delimiter) throws IOException {
        return pages(folder, request -> request.delimiter(delimiter), page -> false);
    }

    /** A page may be empty and still not be the last. */
    private List<ListObjectsV2Response> pages(
            S3Path folder, Consumer<ListObjectsV2Request.Builder> narrow, Predicate<ListObjectsV2Response> isEnough)
            throws IOException {
        List<ListObjectsV2Response> pages = new ArrayList<>();
        // XML cannot hold every key. The SDK decodes them.
        ListObjectsV2Request.Builder request = ListObjectsV2Request.builder()
                .bucket(folder.bucket())
                .prefix(folder.prefix())
                .encodingType(EncodingType.URL)
                .applyMutation(narrow);
        while (true) {
            ListObjectsV2Response page = call(folder, s3 -> s3.listObjectsV2(request.build()));
            pages.add(page);
            if (isEnough.test(page) || !Boolean.TRUE.equals(page.isTruncated())) {
                return pages;
            }
            if (page.nextContinuationToken() == null) {
                throw new IOException("S3 cut a listing short, and gave no way to go on");
            }
            request.continuationToken(page.nextContinuationToken());
        }
    }

    boolean isFolder(S3Path path) throws IOException {
        Predicate<ListObjectsV2Response> hasKey = page -> !page.contents().isEmpty();
        return pages(path, request -> request.maxKeys(1), hasKey).stream().anyMatch(hasKey)
                || path.key().isEmpty();
    }

    /** Whether its folder lists an object. */
    boolean isListed(S3Path path) throws IOException {
        String key = path.key();
        S3Path folder = new S3Path(path.bucket(), key.substring(0, key.lastIndexOf('/') + 1));
        String before = key.substring(0, key.offsetByCodePoints(key.length(), -1));
        return pages(
                        folder,
                        request -> request.delimiter("/").startAfter(before),
                        page -> page.contents().stream()
                                .anyMatch(object -> object.key().compareTo(key) >= 0))
                .stream()
                .flatMap(page -> page.contents().stream())
                .anyMatch(object -> object.key().equals(key));
    }

    void put(S3Path path, byte[] content) throws IOException {
        call(
                path,
                s3 -> s3.putObject(
                        request -> request.bucket(path.bucket())
                                .key(path.key())
                                .serverSideEncryption(encryption)
                                .ssekmsKeyId(kmsKey),
                        RequestBody.fromBytes(content)));
    }

    void delete(S3Path path) throws IOException {
        call(
                path,
                s3 -> s3.deleteObject(request -> request.bucket(path.bucket()).key(path.key())));
    }
}
