package io.sluice.storage.s3.internal;

import com.google.common.hash.Hashing;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompletedPart;

/** A multipart upload, whose object nobody sees until it is completed. */
final class Upload {
    private static final long SMALLEST_PART = 16 << 20;
    private static final long COPIED_PART = 256 << 20;
    private static final int MOST_PARTS = 10_000;

    /** The key of an object's metadata that tells which upload made it. */
    private static final String MARK_KEY = "sluice-upload";

    private final String mark = UUID.randomUUID().toString();
    private final Service service;
    private final S3Path path;
    private final String id;
    private final List<CompletedPart> parts = new ArrayList<>();

    private final boolean mayReplace;
    private boolean mayHaveAppeared;
    private @Nullable String entityTag;

    Upload(Service service, S3Path path, boolean mayReplace) throws IOException {
        this.mayReplace = mayReplace;
        this.service = service;
        this.path = path;
        id = service.call(
                        path,
                        s3 -> s3.createMultipartUpload(request -> request.bucket(path.bucket())
                                .key(path.key())
                                .metadata(Map.of(MARK_KEY, mark))
                                .serverSideEncryption(service.encryption())
                                .ssekmsKeyId(service.kmsKey())))
                .uploadId();
    }

    S3Path path() {
        return path;
    }

    void send(RandomAccess file) throws IOException {
        long partSize = Math.max(SMALLEST_PART, file.size() / MOST_PARTS + 1);
        for (long at = 0; at < file.size() || parts.isEmpty(); at += partSize) {
            send(file.read(at, (int) Math.min(partSize, file.size() - at)));
        }
    }

    @SuppressWarnings("deprecation") // MD5 is the checksum that every service verifies.
    void send(byte[] part) throws IOException {
        int number = parts.size() + 1;
        String checksum =
                Base64.getEncoder().encodeToString(Hashing.md5().hashBytes(part).asBytes());
        String tag = service.call(
                        path,
                        s3 -> s3.uploadPart(
                                request -> request.bucket(path.bucket())
                                        .key(path.key())
                                        .uploadId(id)
                                        .partNumber(number)
                                        .contentMD5(checksum),
                                RequestBody.fromBytes(part)))
                .eTag();
        parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
    }

    /** Has S3 itself copy an object. */
    void copy(S3Path source) throws IOException {
        long size = service.head(source)
                .orElseThrow(() -> new NoSuchFileException(source.toString()))
                .contentLength();
        long partSize = Math.max(COPIED_PART, size / MOST_PARTS + 1);
        for (long at = 0; at < size || parts.isEmpty(); at += partSize) {
            int number = parts.size() + 1;
            String range = size <= partSize ? null : "bytes=" + at + "-" + (Math.min(size, at + partSize) - 1);
            String tag = service.call(
                            path,
                            s3 -> s3.uploadPartCopy(request -> request.sourceBucket(source.bucket())
                                    .sourceKey(source.key())
                                    .copySourceRange(range)
                                    .destinationBucket(path.bucket())
                                    .destinationKey(path.key())
                                    .uploadId(id)
                                    .partNumber(number)))
                    .copyPartResult()
                    .eTag();
            parts.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        }
    }

    void complete() throws IOException {
        try {
            complete(mayReplace ? null : "*");
        } catch (Service.Refused e) {
            if (mayReplace) {
                throw e;
            }
            // Not every service knows the condition. A look just before leaves only a moment open.
            if (service.head(path).isPresent()) {
                throw new Taken(path, e);
            }
            complete(null);
        }
    }

    private void complete(@Nullable String ifNoneMatch) throws IOException {
        try {
            entityTag = service.call(
                            path,
                            s3 -> s3.completeMultipartUpload(request -> request.bucket(path.bucket())
                                    .key(path.key())
                                    .uploadId(id)
                                    .ifNoneMatch(ifNoneMatch)
                                    .multipartUpload(upload -> upload.parts(parts))))
                    .eTag();
        } catch (IOException e) {
            // If an answer was lost, the repeat finds the upload gone, or its own object in the way.
            try {
                if (isInPlace()) {
                    return;
                }
            } catch (IOException unknown) {
                mayHaveAppeared = !(e instanceof Service.Denied || e instanceof Service.Changed);
                e.addSuppressed(unknown);
            }
            throw e instanceof Service.Changed ? new Taken(path, e) : e;
        }
    }

    /** Another writer came first. */
    static final class Taken extends IOException {
        private static final long serialVersionUID = 1;

        Taken(S3Path path, @Nullable IOException cause) {
            super(
                    "another writer has made " + path
                            + " meanwhile; replace it with --overwrite, or choose another name",
                    cause);
        }
    }

    /** Whether completing it failed in a way that leaves its outcome open. */
    boolean mayHaveAppeared() {
        return mayHaveAppeared;
    }

    /** Whether the object at its path is this one. */
    boolean isInPlace() throws IOException {
        return service.head(path)
                .filter(object -> mark.equals(object.metadata().get(MARK_KEY)))
                .isPresent();
    }

    /** Whether the object that a listing shows with a tag is this one. Some services spell a tag in two ways. */
    boolean isAt(@Nullable String listedTag) throws IOException {
        return listedTag != null && (listedTag.equals(entityTag) || isInPlace());
    }

    void abort(Throwable cause) {
        try {
            service.callOnce(
                    path,
                    s3 -> s3.abortMultipartUpload(request ->
                            request.bucket(path.bucket()).key(path.key()).uploadId(id)));
        } catch (IOException e) {
            cause.addSuppressed(e);
        }
    }
}
