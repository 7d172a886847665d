package io.sluice.lens;

import com.google.common.collect.ImmutableList;
import io.sluice.Cursor;
import io.sluice.OptionException;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.WriteResult;
import io.sluice.data.Chunk;
import io.sluice.data.EntityPath;
import io.sluice.lens.internal.run.ChunkFlow;
import io.sluice.lens.internal.run.ChunkSource;
import io.sluice.lens.internal.run.Node;
import io.sluice.lens.internal.step.Append;
import io.sluice.lens.internal.step.Callback;
import io.sluice.lens.internal.step.EntityFilter;
import io.sluice.lens.internal.step.LensStep;
import io.sluice.lens.internal.step.Select;
import io.sluice.lens.internal.step.Step;
import io.sluice.lens.internal.store.ChunkWriter;
import io.sluice.lens.internal.store.FormatSource;
import io.sluice.spi.Lens;
import io.sluice.spi.Messages;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** A lazy sequence of chunks. Streams are immutable, and each run starts afresh and gives the same order on any number of threads. */
public final class ChunkStream implements Iterable<Chunk> {
    private final Node node;
    private final RunListener listener;

    /** The two sides of {@link #split}. If both are merged into one stream, what is before them runs once. */
    public record Split(ChunkStream matched, ChunkStream rest) {}

    ChunkStream(Node node, RunListener listener) {
        this.node = node;
        this.listener = listener;
    }

    public static ChunkStream of(List<Chunk> chunks) {
        return new ChunkStream(Node.of(ChunkSource.of(chunks)), new RunListener() {});
    }

    /** All chunks of one or more streams, each in its own order. The first one's listener hears the warnings. */
    public static ChunkStream merge(ChunkStream... streams) {
        if (streams.length == 0) {
            return of(List.of());
        }
        return new ChunkStream(
                Node.merging(Arrays.stream(streams).map(stream -> stream.node).toList()), streams[0].listener);
    }

    Node node() {
        return node;
    }

    private ChunkStream then(Step step) {
        return new ChunkStream(node.then(step), listener);
    }

    /** Who hears the warnings of each run. A stream of a table starts with that pipeline's listener. */
    public ChunkStream listener(RunListener newListener) {
        return new ChunkStream(node, newListener);
    }

    /** The chunks that match, cut down to the match's components if it has any. */
    public ChunkStream filter(Match match) {
        return then(new Select(match::takes));
    }

    /** Exactly what {@link #filter} removes. */
    public ChunkStream drop(Match match) {
        return then(new Select((schema, component) -> !match.takes(schema, component)));
    }

    public Split split(Match match) {
        return new Split(filter(match), drop(match));
    }

    /** Applies lenses to every chunk, and keeps only what they make. */
    public ChunkStream lenses(Lens... lenses) {
        return lenses(List.of(lenses), OutputMode.DROP_UNMATCHED);
    }

    /** Applies lenses to every chunk. Each sees this stream, and not what the others make. */
    public ChunkStream lenses(List<? extends Lens> lenses, OutputMode mode) {
        return then(new LensStep(List.copyOf(lenses), entity -> true, mode));
    }

    /** Applies lenses to the entities that a filter takes, such as {@code /robot/**}. Other chunks pass untouched. */
    public ChunkStream lenses(List<? extends Lens> lenses, String content, OutputMode mode) {
        return then(new LensStep(List.copyOf(lenses), EntityFilter.parse(List.of(content)), mode));
    }

    /** Replaces each chunk. The function runs in order on the thread that runs the stream. */
    public ChunkStream map(UnaryOperator<Chunk> function) {
        return flatMap(chunk -> List.of(function.apply(chunk)));
    }

    public ChunkStream flatMap(Function<Chunk, ? extends Iterable<Chunk>> function) {
        return then(new Callback(function));
    }

    /** Appends a static row of multi components. Those with a registered name are cast to their type. */
    public ChunkStream addStatic(String entity, Map<String, ? extends List<?>> instances) {
        return then(Append.ofStatic(EntityPath.parse(entity), instances));
    }

    /** Runs the stream, and holds all its chunks in memory. */
    public List<Chunk> toChunks() {
        try (Cursor<Chunk> chunks = iterator()) {
            return ImmutableList.copyOf(chunks);
        }
    }

    /** Runs the stream. Close the cursor if you leave before its end. */
    @Override
    public Cursor<Chunk> iterator() {
        return ChunkFlow.run(node, listener, 0);
    }

    /**
     * Stores the chunks, all or nothing: as Parquet in a new or empty folder, or in the file of a {@link ChunkFormat},
     * such as {@code poses.rrd}. {@link Chunks#read} gives them back.
     */
    public WriteResult write(String output) {
        return write(output, new Setting[0]);
    }

    /** The same with the options of a format's writer, such as {@code overwrite}. A folder takes none. */
    public WriteResult write(String output, Setting... settings) {
        Optional<ChunkFormat> format = FormatSource.formatOf(output);
        if (format.isPresent()) {
            return format.get().write(ChunkFlow.of(node, listener, 0), output, List.of(settings), listener);
        }
        if (settings.length > 0) {
            throw new OptionException("chunks go to a new or empty folder, which takes no option such as "
                    + Messages.quote(settings[0].name()) + "; leave it out");
        }
        return ChunkWriter.write(this::iterator, output, listener);
    }
}
