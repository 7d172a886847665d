package io.sluice.writer.jsonl.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.OptionException;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.JsonLines;
import io.sluice.spi.Draft;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Spells blocks on the run's threads, and appends them in order. */
final class JsonLinesSink implements Sink, Sink.Part {
    private record Written(long rows, long bytes) implements Receipt {}

    private record Spelling(Workers.Task<byte[]> lines, long memoryBytes) {}

    /** A block, its text as that grows, and the finished copy. Numbers take more bytes as text. */
    private static final int MEMORY_PER_BYTE = 6;

    private final Staging staging;
    private @Nullable Draft draft;
    private final Workers workers;
    private final ArrayDeque<Spelling> spelling = new ArrayDeque<>();
    private long memoryBytes;
    private long rows;
    private long bytes;

    JsonLinesSink(Staging staging, Workers workers) {
        this.staging = staging;
        this.workers = workers;
    }

    @Override
    public Part part(int number) throws IOException {
        if (number != 0) {
            throw new OptionException("one JSON Lines file is written as one part");
        }
        draft = staging.create(Staging.OUTPUT);
        return this;
    }

    @Override
    public void write(Block block) throws IOException {
        rows += block.rowCount();
        long needed = MEMORY_PER_BYTE * block.byteSize();
        memoryBytes += needed;
        spelling.addLast(new Spelling(workers.submit(() -> JsonLines.encodeWithBareNan(block)), needed));
        appendUntil(workers.count() - 1);
    }

    private void appendUntil(int waiting) throws IOException {
        while (spelling.size() > waiting || memoryBytes > workers.memoryBudget()) {
            Spelling first = spelling.removeFirst();
            memoryBytes -= first.memoryBytes();
            byte[] lines = first.lines().join();
            requireNonNull(draft).write(lines, 0, lines.length);
            bytes += lines.length;
        }
    }

    @Override
    public Receipt finish() throws IOException {
        appendUntil(0);
        requireNonNull(draft).seal();
        return new Written(rows, bytes);
    }

    @Override
    public WriteResult commit(List<Receipt> receipts) throws IOException {
        Written written = (Written) receipts.get(0);
        try (RandomAccess file = staging.open(Staging.OUTPUT)) {
            if (file.size() != written.bytes()) {
                throw new IOException("it has " + file.size() + " of the " + written.bytes()
                        + " bytes written, and was not published");
            }
        }
        staging.publish(List.of(), "");
        staging.close();
        return new WriteResult(staging.location(), List.of(staging.location()), written.rows(), written.bytes(), 0);
    }

    @Override
    public void abort() throws IOException {
        staging.close();
    }
}
