package io.sluice.lens.internal.run;

import io.sluice.OptionException;
import io.sluice.lens.internal.step.Select;
import io.sluice.lens.internal.step.Shapes;
import io.sluice.lens.internal.step.Step;
import io.sluice.lens.internal.table.TableSource;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One stream in a graph of them: a source, or a step on the chunks of other streams. Nodes are equal only to themselves. */
public final class Node {
    final @Nullable ChunkSource source;
    final List<Node> inputs;
    final Step step;
    final List<String> warnings = new ArrayList<>();
    /** Whether it receives schemas that are known only as it runs. */
    final boolean isInputOpen;

    private final Shapes shapes;

    private Node(@Nullable ChunkSource source, List<Node> inputs, Step step) {
        this.source = source;
        this.inputs = inputs;
        this.step = step;
        if (source != null) {
            warnings.addAll(source.warnings());
        }
        Shapes received = source != null
                ? source.shapes()
                : inputs.stream().map(input -> input.shapes).reduce(Shapes::and).orElseThrow();
        isInputOpen = received.isOpen();
        shapes = step.plan(received, warnings::add);
    }

    public static Node of(ChunkSource source) {
        return new Node(source, List.of(), Select.ALL);
    }

    public static Node merging(List<Node> inputs) {
        return new Node(null, inputs, Select.ALL);
    }

    Set<Node> withAncestors() {
        Set<Node> all = new HashSet<>();
        for (ArrayDeque<Node> pending = new ArrayDeque<>(List.of(this)); !pending.isEmpty(); ) {
            Node node = pending.pop();
            if (all.add(node)) {
                pending.addAll(node.inputs);
            }
        }
        return all;
    }

    /** Refuses a stream that would give other chunks if each shard of its table ran alone. */
    public void checkSplittable() {
        for (Node node : withAncestors()) {
            if (node.step.isOrdered()) {
                throw new OptionException(
                        "an ordered lens, map or flatMap must see every chunk in turn, which a cluster cannot do; run it on one machine");
            }
            if (node.source != null && !(node.source instanceof TableSource)) {
                throw new OptionException(
                        "on a cluster, every chunk must come from the table; add others with addStatic");
            }
        }
    }

    public boolean numbersRows() {
        return withAncestors().stream()
                .anyMatch(node -> node.source instanceof TableSource table && table.numbersRows());
    }

    public Node then(Step next) {
        return new Node(null, List.of(this), next);
    }
}
