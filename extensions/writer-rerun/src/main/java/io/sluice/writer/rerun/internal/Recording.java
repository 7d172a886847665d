package io.sluice.writer.rerun.internal;

import io.sluice.Settings;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.data.TimeType;
import io.sluice.data.Timeline;
import io.sluice.spi.Draft;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import io.sluice.spi.Staging;
import io.sluice.writer.rerun.RerunOptions;
import io.sluice.writer.rerun.internal.chunk.Batch;
import io.sluice.writer.rerun.internal.chunk.Batcher;
import io.sluice.writer.rerun.internal.chunk.ChunkEncoder;
import io.sluice.writer.rerun.internal.chunk.EncodedChunk;
import io.sluice.writer.rerun.internal.file.RrdOutput;
import io.sluice.writer.rerun.internal.view.Scene;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * One recording that is being written. As an operator it makes batches of chunks. Its caller encodes those on any
 * threads, and appends them in order.
 */
final class Recording implements Operator<Chunk, Batch> {
    private final Staging staging;
    private final Draft draft;
    private final DraftOutput out;
    private final RrdOutput file;
    private final Consumer<String> warnings;
    private final Batcher batcher = new Batcher();
    private final Scene scene = new Scene();
    private final Map<String, TimeType> timeTypes = new HashMap<>();
    private final Set<String> mixedTimelines = new HashSet<>();
    private long rows;

    Recording(Staging staging, Settings settings, Consumer<String> warnings) throws IOException {
        this.staging = staging;
        this.warnings = warnings;
        draft = staging.create(Staging.OUTPUT);
        out = new DraftOutput(draft, /* keepsChecksum= */ false);
        file = new RrdOutput(
                out,
                settings.get(RerunOptions.APPLICATION_ID),
                settings.find(RerunOptions.RECORDING_ID).orElse(null));
    }

    @Override
    public boolean isOrdered() {
        return true;
    }

    @Override
    public void apply(Chunk chunk, Consumer<Batch> output) {
        for (Timeline timeline : chunk.schema().timelines()) {
            TimeType first = timeTypes.computeIfAbsent(timeline.name(), name -> timeline.type());
            if (first != timeline.type() && mixedTimelines.add(timeline.name())) {
                warnings.accept("the timeline " + Messages.quote(timeline.name())
                        + " has two types; both are stored, but the viewer shows them as one, so rename either");
            }
        }
        rows += chunk.rowCount();
        scene.observe(chunk);
        batcher.add(chunk, output);
    }

    @Override
    public Iterator<Batch> finish() {
        List<Batch> rest = new ArrayList<>();
        batcher.flush(rest::add);
        scene.guides().forEach(guide -> rest.add(batcher.derived(guide)));
        return rest.iterator();
    }

    /** The rows of all chunks so far. */
    long rows() {
        return rows;
    }

    void append(EncodedChunk chunk) {
        try {
            file.append(chunk);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Ends the file after the last batch, and puts it in place. */
    WriteResult publish(long reportedRows) throws IOException {
        file.finish(scene.blueprint().stream()
                .map(batcher::derived)
                .map(ChunkEncoder::encode)
                .toList());
        out.drain();
        draft.seal();
        staging.publish(List.of(), "");
        return new WriteResult(staging.location(), List.of(staging.location()), reportedRows, out.position(), 0);
    }
}
