package io.sluice.internal.engine;

import io.sluice.spi.Operator;
import java.util.List;
import java.util.function.Supplier;

/** An operator in a plan, after those that feed it. A node is equal only to itself. */
public final class FlowNode {
    final List<FlowNode> inputs;
    final Supplier<? extends Operator<?, ?>> operator;

    public FlowNode(List<FlowNode> inputs, Supplier<? extends Operator<?, ?>> operator) {
        this.inputs = inputs;
        this.operator = operator;
    }
}
