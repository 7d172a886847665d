package io.sluice.internal.engine;

import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.internal.spill.Spill;
import io.sluice.internal.training.Rebatching;
import io.sluice.spi.Workers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * The steps of one pass that cannot run where a block was decoded. Callbacks and column steps are operators of a {@link
 * FlowRun}, and each {@link RowStep} stands between two of those.
 */
final class LaterSteps implements AutoCloseable {
    /**
     * What a pass needs to start them.
     *
     * @param schemaAfter gives the schema after so many of the steps, as far as it is known without running a callback
     * @param encryptsSpills whether the rows come from or go to encrypted files
     */
    record Plan(
            List<Step> steps,
            IntFunction<Schema> schemaAfter,
            Function<Concat, ConcatParts> partsOf,
            int batchSize,
            boolean encryptsSpills) {}

    private final Plan plan;
    private final Workers workers;
    private final List<FlowRun<Block>> flows = new ArrayList<>();
    private final ArrayDeque<Runnable> closers = new ArrayDeque<>();
    private Iterator<Block> blocks;

    LaterSteps(Plan plan, Reading reading) {
        this.plan = plan;
        workers = reading.workers();
        blocks = reading.iterator();
        List<Step.Mapping> waiting = new ArrayList<>();
        boolean isOpen = false;
        for (int index = 0; index < plan.steps().size(); index++) {
            Step step = plan.steps().get(index);
            if (step instanceof RowStep rows) {
                addFlow(waiting);
                add(rows, index, isOpen);
            } else {
                waiting.add((Step.Mapping) step);
            }
            isOpen |= step.opensSchema();
        }
        addFlow(waiting);
    }

    private void addFlow(List<Step.Mapping> steps) {
        if (steps.isEmpty()) {
            return;
        }
        // The workers outlast the rows, since a writer goes on with them.
        Inlet<Block> inlet = new Inlet<>(blocks, () -> workers, () -> {});
        FlowNode last = new FlowNode(List.of(), () -> inlet);
        for (Step.Mapping step : steps) {
            last = new FlowNode(List.of(last), step::start);
        }
        FlowRun<Block> flow = new FlowRun<>(List.of(last));
        flows.add(flow);
        closers.add(flow::close);
        blocks = flow;
        steps.clear();
    }

    private void add(RowStep step, int index, boolean isOpen) {
        if (step instanceof RowStep.Range range && range.to() < Long.MAX_VALUE) {
            runOnDemand();
        }
        blocks = step.over(blocks, new Context(isOpen));
        if (step instanceof Concat concat) {
            blocks = plan.partsOf()
                    .apply(concat)
                    .after(blocks, () -> plan.schemaAfter().apply(index + 1), part -> closers.add(part::close));
        }
    }

    Iterator<Block> blocks() {
        return blocks;
    }

    /** From now on, no callback so far sees a block before the caller needs what comes of it. */
    void runOnDemand() {
        flows.forEach(FlowRun::runOnDemand);
    }

    /** The workers must have stopped. */
    @Override
    public void close() {
        try {
            while (!closers.isEmpty()) {
                closers.removeFirst().run();
            }
        } finally {
            if (!closers.isEmpty()) {
                close();
            }
        }
    }

    private final class Context implements RowStep.Context {
        private final boolean isOpen;

        Context(boolean isOpen) {
            this.isOpen = isOpen;
        }

        @Override
        public Workers workers() {
            return workers;
        }

        @Override
        public int batchSize() {
            return plan.batchSize();
        }

        @Override
        public Spill newSpill() {
            Spill spill = new Spill(workers.memoryBudget(), plan.encryptsSpills());
            closers.add(spill::close);
            return spill;
        }

        @Override
        public Iterator<Block> withOneSchema(Iterator<Block> input) {
            return isOpen ? Rebatching.withOneSchema(input, newSpill()) : input;
        }
    }
}
