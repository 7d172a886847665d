package io.sluice.internal.engine;

import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A node in one run: its operator, and the stages that it feeds. */
final class Stage {
    final Operator<Object, Object> operator;
    final boolean isOrdered;
    final List<Stage> consumers = new ArrayList<>();

    /** Its place among the stages of the run. Items only ever move to a higher rank. */
    int rank = Integer.MAX_VALUE;

    private int unrankedInputs;

    @SuppressWarnings("unchecked") // Flow's signatures fit each operator to those that feed it.
    private Stage(Operator<?, ?> operator, boolean isOrdered) {
        this.operator = (Operator<Object, Object>) operator;
        this.isOrdered = isOrdered;
    }

    /** The stage of a run's output, whose items the caller takes. */
    static Stage end() {
        return new Stage((item, output) -> {}, /* isOrdered= */ true);
    }

    /** Makes the stages that lead to an end, in the order in which they finish: each as soon as all that feed it have. */
    static List<Stage> leadingTo(Stage end, List<FlowNode> outputs) {
        List<Stage> unfed = new ArrayList<>();
        connect(outputs, end, new HashMap<>(), unfed);
        List<Stage> ranked = new ArrayList<>();
        unfed.forEach(stage -> stage.rankInto(ranked, end));
        return ranked;
    }

    private static void connect(List<FlowNode> inputs, Stage consumer, Map<FlowNode, Stage> known, List<Stage> unfed) {
        for (FlowNode node : inputs) {
            Stage stage = known.get(node);
            if (stage == null) {
                Operator<?, ?> operator = node.operator.get();
                stage = new Stage(operator, operator.isOrdered());
                known.put(node, stage);
                connect(node.inputs, stage, known, unfed);
                if (node.inputs.isEmpty()) {
                    unfed.add(stage);
                }
            }
            stage.consumers.add(consumer);
            consumer.unrankedInputs++;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void rankInto(List<Stage> ranked, Stage end) {
        rank = ranked.size();
        ranked.add(this);
        for (Stage consumer : consumers) {
            if (--consumer.unrankedInputs == 0 && consumer != end) {
                consumer.rankInto(ranked, end);
            }
        }
    }
}
