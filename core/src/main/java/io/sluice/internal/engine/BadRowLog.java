package io.sluice.internal.engine;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.OptionException;
import io.sluice.ReadOptions;
import io.sluice.StorageException;
import io.sluice.data.JsonLines;
import io.sluice.internal.data.RowBlocks;
import io.sluice.internal.datasets.Failures;
import io.sluice.internal.datasets.Request;
import io.sluice.spi.BadRow;
import io.sluice.spi.Draft;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.spi.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts the records that one pass skipped, and keeps them in a file if asked to. */
final class BadRowLog implements AutoCloseable {
    private final @Nullable String path;
    private final @Nullable Staging staging;
    private @Nullable Draft draft;
    private @Nullable BadRow first;
    private long count;

    BadRowLog(Request request) {
        String given = request.settings().find(ReadOptions.BAD_ROWS_PATH).orElse(null);
        path = given;
        staging = given == null ? null : Failures.at(() -> given, () -> start(request, given));
    }

    private static Staging start(Request request, String path) throws IOException {
        if (path.endsWith("/")) {
            throw new OptionException("badRowsPath takes a file name, not " + Messages.quote(path));
        }
        Storage storage = request.storages().of(path);
        Optional<Storage.Entry> existing = storage.stat(path);
        if (existing.isPresent() && existing.get().size() > 0 && !isLog(storage, existing.get())) {
            throw new OptionException(
                    Messages.printable(path) + " exists and is not a file of bad rows; give badRowsPath another name");
        }
        return storage.stage(path, Staging.Terms.ofFile(/* overwrites= */ true));
    }

    /** Only an earlier log is replaced, so a slip of the hand cannot destroy an input. */
    private static boolean isLog(Storage storage, Storage.Entry entry) throws IOException {
        if (entry.isFolder()) {
            return false;
        }
        try (RandomAccess file = storage.open(entry.location())) {
            String head = new String(file.read(0, (int) Math.min(entry.size(), 8192)), UTF_8);
            return head.startsWith("{\"file\":") && head.contains(",\"line\":") && head.contains(",\"reason\":");
        }
    }

    void add(List<BadRow> rows) {
        if (rows.isEmpty()) {
            return;
        }
        first = first == null ? rows.get(0) : first;
        count += rows.size();
        use(open -> append(open, JsonLines.encode(RowBlocks.of(null, rows, List.of()))));
    }

    private void append(Staging open, byte[] lines) throws IOException {
        if (draft == null) {
            draft = open.create(Staging.OUTPUT);
        }
        draft.write(lines, 0, lines.length);
    }

    void publish() {
        use(open -> {
            append(open, new byte[0]);
            open.publish(List.of(), "");
        });
    }

    Optional<String> summary() {
        String kept = path == null ? "badRowsPath keeps them" : "they are kept in " + Messages.printable(path);
        return Optional.ofNullable(first)
                .map(row -> "skipped " + count + (count == 1 ? " bad record" : " bad records") + ", the first at "
                        + Messages.printable(row.file()) + (row.line() == 0 ? "" : " line " + row.line()) + " ("
                        + row.reason() + "); " + kept);
    }

    @Override
    public void close() {
        use(Staging::close);
    }

    private interface StagingAction {
        void run(Staging staging) throws IOException;
    }

    private void use(StagingAction action) {
        try {
            if (staging != null) {
                action.run(staging);
            }
        } catch (IOException e) {
            throw new StorageException(String.valueOf(path), e);
        }
    }
}
