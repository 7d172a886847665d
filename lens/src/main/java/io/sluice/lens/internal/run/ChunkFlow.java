package io.sluice.lens.internal.run;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import io.sluice.Cursor;
import io.sluice.Flow;
import io.sluice.RunListener;
import io.sluice.data.Chunk;
import io.sluice.data.ChunkSchema;
import io.sluice.lens.internal.step.Need;
import io.sluice.lens.internal.step.Piece;
import io.sluice.spi.Operator;
import java.util.HashMap;
import java.util.Map;

/** Turns a stream of chunks into a flow for core to run, whose sources read only what some output needs. */
public final class ChunkFlow {
    private final ListMultimap<Node, Node> consumers = ArrayListMultimap.create();
    private final Map<Node, Flow<Piece>> flows = new HashMap<>();
    private final RunListener listener;
    private final long firstRow;

    private ChunkFlow(Node last, RunListener listener, long firstRow) {
        this.listener = listener;
        this.firstRow = firstRow;
        last.withAncestors().forEach(node -> node.inputs.forEach(input -> consumers.put(input, node)));
    }

    /**
     * Starts a run.
     *
     * @param firstRow how many rows of a table come before those that this run reads
     */
    public static Cursor<Chunk> run(Node last, RunListener listener, long firstRow) {
        return of(last, listener, firstRow).iterator();
    }

    /** The same as a flow, for one run. */
    public static Flow<Chunk> of(Node last, RunListener listener, long firstRow) {
        Operator<Piece, Chunk> unwrap = (piece, output) -> {
            if (piece.chunk().rowCount() > 0) {
                output.accept(piece.chunk());
            }
        };
        return new ChunkFlow(last, listener, firstRow).flowOf(last).then(() -> unwrap);
    }

    private Flow<Piece> flowOf(Node node) {
        Flow<Piece> flow = flows.get(node);
        if (flow == null) {
            Flow<Piece> input = node.source == null
                    ? Flow.merge(node.inputs.stream().map(this::flowOf).toList())
                    : node.source.open(firstRow, schema -> need(node, schema), listener);
            node.warnings.forEach(listener::warning);
            flow = input.then(() -> node.step.start(node.isInputOpen ? listener::warning : givenAlready -> {}));
            flows.put(node, flow);
        }
        return flow;
    }

    private Need need(Node node, ChunkSchema input) {
        return node.step.need(
                input,
                output -> consumers.get(node).stream()
                        .map(consumer -> need(consumer, output))
                        .reduce(Need::and)
                        .orElse(Need.ALL));
    }
}
