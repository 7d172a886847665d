package io.sluice.storage.s3.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.StorageException;
import io.sluice.spi.Messages;
import io.sluice.spi.Staging;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import software.amazon.awssdk.services.s3.model.HeadObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Object;

/**
 * What is at an output's place now.
 *
 * @param tags the entity tag of each object, but for the mark and a cluster's attempts
 * @param markSize negative if there is no mark, and zero if it has been cleared
 */
record OldOutput(S3Path output, boolean isFolder, Map<S3Path, String> tags, long markSize) {
    static final String SCRATCH_SUFFIX = ".sluice-tmp";

    static OldOutput ofFile(S3Path output, Optional<HeadObjectResponse> found) {
        return new OldOutput(
                output,
                false,
                found.map(head -> Map.of(output, requireNonNullElse(head.eTag(), "")))
                        .orElse(Map.of()),
                -1);
    }

    static OldOutput ofFolder(Service service, S3Path output) throws IOException {
        Map<S3Path, String> tags = new LinkedHashMap<>();
        long markSize = -1;
        for (ListObjectsV2Response page : service.pages(output, null)) {
            for (S3Object object : page.contents()) {
                String path = object.key().substring(output.prefix().length());
                if (path.equals(Staging.UNFINISHED)) {
                    markSize = object.size();
                } else if (!object.key().endsWith("/")
                        && !(path.startsWith(".") && path.contains(SCRATCH_SUFFIX + "/"))) {
                    tags.put(new S3Path(output.bucket(), object.key()), requireNonNullElse(object.eTag(), ""));
                }
            }
        }
        return new OldOutput(output, true, tags, markSize);
    }

    /** Adds the companions that are there. Nothing compares their tags. */
    OldOutput with(List<S3Path> companions) {
        Map<S3Path, String> all = new LinkedHashMap<>(tags);
        companions.forEach(path -> all.put(path, ""));
        return new OldOutput(output, isFolder, all, markSize);
    }

    boolean holds(S3Path path) {
        return tags.containsKey(path);
    }

    boolean hasMark() {
        return markSize >= 0;
    }

    boolean isMarked() {
        return markSize > 0;
    }

    /** One change needs none, nor does a cluster's attempt, which only its driver reads. */
    boolean needsMarkFor(int changes) {
        return isFolder && (isMarked() || changes > 1) && !output.key().contains(SCRATCH_SUFFIX + "/");
    }

    void checkReplaceable(Staging.Terms terms) {
        for (S3Path object : isFolder ? tags.keySet() : Set.<S3Path>of()) {
            String path = object.key().substring(output.prefix().length());
            String folder = path.substring(0, path.lastIndexOf('/') + 1);
            if (!terms.mayReplace().test(path)
                    || (!folder.isEmpty() && !terms.mayReplace().test(folder))) {
                throw new StorageException(Messages.printable(output + "/ holds " + Messages.quote(path)
                        + ", which Sluice did not write there, so it is never replaced; choose another folder"));
            }
        }
        if (!tags.isEmpty() && !terms.overwrites()) {
            throw new StorageException(
                    Messages.printable(output + " exists; replace it with --overwrite, or overwrite() in Java"));
        }
    }
}
