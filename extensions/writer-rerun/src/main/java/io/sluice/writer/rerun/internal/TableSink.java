package io.sluice.writer.rerun.internal;

import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.rerun.RerunOptions;
import io.sluice.writer.rerun.internal.chunk.Batch;
import io.sluice.writer.rerun.internal.chunk.ChunkEncoder;
import io.sluice.writer.rerun.internal.chunk.EncodedChunk;
import io.sluice.writer.rerun.internal.table.Log;
import io.sluice.writer.rerun.internal.table.Rows;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;

/** Writes the rows of a pipeline, which it turns into chunks itself. */
final class TableSink implements Sink, Sink.Part {
    /** Whatever the number of workers, the batches that are being encoded weigh no more than this and one more. */
    private static final long MOST_BYTES_IN_FLIGHT = 16 << 20;

    private record Written(long rows) implements Receipt {}

    private record InFlight(Workers.Task<EncodedChunk> task, long bytes) {}

    private final Workers workers;
    private final Staging staging;
    private final Recording recording;
    private final Rows rows;
    private final ArrayDeque<InFlight> inFlight = new ArrayDeque<>();
    private long bytesInFlight;
    private long count;

    private TableSink(WriteRequest request, Staging staging) throws IOException {
        this.staging = staging;
        workers = request.workers();
        recording = new Recording(staging, request.settings(), request::warn);
        rows = new Rows(
                request.schema(),
                request.settings().find(RerunOptions.TIME_COLUMN).orElse(null),
                new Log(chunk -> recording.apply(chunk, this::encode), request::input, request::warn));
    }

    static Sink open(WriteRequest request) throws IOException {
        Staging staging = request.stage();
        try {
            return new TableSink(request, staging);
        } catch (IOException | RuntimeException e) {
            try (staging) {
                throw e;
            }
        }
    }

    @Override
    public Part part(int number) {
        return this;
    }

    @Override
    public void write(Block block) {
        rows.add(block);
        count += block.rowCount();
    }

    private void encode(Batch batch) {
        long bytes = batch.byteSize();
        inFlight.add(new InFlight(workers.submitBackground(() -> ChunkEncoder.encode(batch)), bytes));
        bytesInFlight += bytes;
        while (bytesInFlight > MOST_BYTES_IN_FLIGHT || inFlight.size() > 4 * workers.count()) {
            appendOldest();
        }
    }

    private void appendOldest() {
        InFlight oldest = inFlight.remove();
        bytesInFlight -= oldest.bytes();
        recording.append(oldest.task().join());
    }

    @Override
    public Receipt finish() {
        recording.finish().forEachRemaining(this::encode);
        while (!inFlight.isEmpty()) {
            appendOldest();
        }
        return new Written(count);
    }

    @Override
    public WriteResult commit(List<Receipt> receipts) throws IOException {
        try (staging) {
            return recording.publish(count);
        }
    }

    @Override
    public void abort() throws IOException {
        staging.close();
    }
}
