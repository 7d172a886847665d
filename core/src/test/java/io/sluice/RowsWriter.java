package io.sluice;

import io.sluice.data.Block;
import io.sluice.data.JsonLines;
import io.sluice.spi.Draft;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.spi.Writer;
import java.io.IOException;
import java.util.List;

/** A writer as a stranger would write it: JSON lines, in one file or a folder with a file for each part. */
public final class RowsWriter implements Writer {
    static volatile WriteRequest.Provenance lastProvenance;
    static volatile WriteRequest.Origin lastOrigin;

    private record Count(long rows) implements Sink.Receipt {}

    @Override
    public String name() {
        return "rows";
    }

    @Override
    public List<String> extensions() {
        return List.of(".rows", ".rows/");
    }

    @Override
    public void prepareParts(String output, Settings settings) {}

    @Override
    public Sink open(WriteRequest request) throws IOException {
        lastProvenance = request.provenance();
        lastOrigin = request.origin();
        Staging staging = request.stage(new Staging.Terms(
                request.settings().get(WriteOptions.OVERWRITE), false, path -> path.endsWith(".part"), note -> {}));
        return new Sink() {
            @Override
            public Part part(int number) throws IOException {
                Draft draft = staging.create(request.output().endsWith("/") ? "/" + number + ".part" : Staging.OUTPUT);
                return new Part() {
                    private long rows;

                    @Override
                    public void write(Block block) throws IOException {
                        byte[] lines = JsonLines.encode(block);
                        draft.write(lines, 0, lines.length);
                        rows += block.rowCount();
                    }

                    @Override
                    public Receipt finish() {
                        return new Count(rows);
                    }
                };
            }

            @Override
            public WriteResult commit(List<Receipt> receipts) throws IOException {
                try (staging) {
                    staging.publish(List.of(), "");
                }
                long rows = receipts.stream().mapToLong(Receipt::rows).sum();
                return new WriteResult(staging.location(), List.of(), rows, 0, 0);
            }

            @Override
            public void abort() throws IOException {
                staging.close();
            }
        };
    }
}
