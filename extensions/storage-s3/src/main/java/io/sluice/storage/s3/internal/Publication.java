package io.sluice.storage.s3.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.sluice.spi.Staging;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Makes finished uploads appear and stale objects go, one after another, since S3 has no rename. Meanwhile a folder holds
 * {@link Staging#UNFINISHED}, so that whatever stops this, a mix is not read as whole.
 */
final class Publication {
    private static final byte[] NOTICE =
            "A write to this folder has not finished, so its files may be a mix of old and new.\n".getBytes(UTF_8);

    private final Service service;
    private final OldOutput old;
    private final List<Upload> uploads;
    private final Set<S3Path> stale;
    private final S3Path mark;
    private int completed;
    private boolean hasMarked;
    private boolean hasDeleted;

    Publication(Service service, OldOutput old, List<Upload> uploads, Set<S3Path> stale) {
        this.service = service;
        this.old = old;
        this.uploads = uploads;
        this.stale = stale;
        mark = old.output().plus("/" + Staging.UNFINISHED);
    }

    void run() throws IOException {
        try {
            checkMayDelete();
            if (old.needsMarkFor(uploads.size() + stale.size())) {
                mark(NOTICE);
            }
            for (; completed < uploads.size(); completed++) {
                uploads.get(completed).complete();
            }
            for (S3Path path : stale) {
                hasDeleted = true;
                service.delete(path);
            }
        } catch (IOException | RuntimeException | Error e) {
            if (!undo(e, old::holds)) {
                throw new IOException(e.getMessage() + ". " + aftermath(), e);
            }
            throw e;
        }
        if (hasMarked) {
            checkAlone();
            clearMark();
        }
    }

    /**
     * Makes the uploads appear among the old objects: first those that are added, and then those that replace one.
     *
     * @throws Upload.Taken if another writer came between, and nothing has changed
     */
    void add(List<S3Path> added, List<S3Path> replacing) throws IOException {
        try {
            if (old.needsMarkFor(uploads.size())) {
                mark(added.stream()
                        .map(S3Path::toString)
                        .collect(joining(
                                "\n",
                                "An append to this folder has not finished. If its writer is gone, delete these"
                                        + " objects, any sidecar or _metadata that lists them, and then this file:\n",
                                "\n"))
                        .getBytes(UTF_8));
                if (!OldOutput.ofFolder(service, old.output()).tags().equals(old.tags())) {
                    throw new Upload.Taken(old.output(), null);
                }
            }
            for (; completed < uploads.size(); completed++) {
                uploads.get(completed).complete();
            }
        } catch (IOException | RuntimeException | Error e) {
            if (!undo(e, replacing::contains)) {
                throw new IOException(
                        e.getMessage() + ". Some of the new files may have appeared"
                                + (hasMarked ? "; " + mark + " says what to do" : "; look before appending them again"),
                        e);
            }
            throw e;
        }
        if (hasMarked) {
            clearMark();
        }
    }

    private String aftermath() {
        return "Some of its files have changed and others not, "
                + (hasMarked ? "so it is marked as unfinished; " : "so ") + "write it again with --overwrite";
    }

    /** Finds out while the old output is still whole. */
    private void checkMayDelete() throws IOException {
        for (S3Path path : stale.stream().limit(1).toList()) {
            try {
                service.delete(path.plus(".sluice-probe"));
            } catch (Service.Denied e) {
                throw new IOException(
                        path + " is no part of the new output, and may not be deleted; write to another folder", e);
            }
        }
    }

    private void mark(byte[] notice) throws IOException {
        Upload upload = new Upload(service, mark, /* mayReplace= */ old.hasMark());
        try {
            upload.send(notice);
            upload.complete();
            hasMarked = true;
        } catch (IOException e) {
            upload.abort(e);
            throw e;
        }
    }

    /** There is no lock, so another writer may have put its files among these. */
    private void checkAlone() throws IOException {
        Map<S3Path, String> found =
                new HashMap<>(OldOutput.ofFolder(service, old.output()).tags());
        boolean isAlone = true;
        for (Upload upload : uploads) {
            if (upload.path().key().startsWith(old.output().prefix())) {
                isAlone &= upload.isAt(found.remove(upload.path()));
            }
        }
        if (!isAlone || !found.isEmpty()) {
            service.put(mark, NOTICE);
            throw new IOException("another writer changed it meanwhile. " + aftermath());
        }
    }

    private void clearMark() throws IOException {
        try {
            service.delete(mark);
        } catch (Service.Denied e) {
            service.put(mark, new byte[0]);
        }
    }

    /** Aborts what has not appeared, and deletes what has if that restores the old output. Returns whether it did. */
    private boolean undo(Throwable cause, Predicate<S3Path> replacesOld) {
        uploads.subList(completed, uploads.size()).forEach(upload -> upload.abort(cause));
        List<Upload> changed = new ArrayList<>(uploads.subList(0, completed));
        // The one that failed may have appeared all the same.
        uploads.stream()
                .skip(completed)
                .limit(1)
                .filter(Upload::mayHaveAppeared)
                .forEach(changed::add);
        if (hasDeleted || changed.stream().anyMatch(upload -> replacesOld.test(upload.path()))) {
            return false;
        }
        try {
            for (Upload upload : changed) {
                if (upload.isInPlace()) {
                    service.delete(upload.path());
                }
            }
            if (hasMarked && !old.isMarked()) {
                clearMark();
            }
            return true;
        } catch (IOException e) {
            cause.addSuppressed(e);
            return false;
        }
    }
}
