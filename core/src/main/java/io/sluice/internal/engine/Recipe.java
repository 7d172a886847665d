package io.sluice.internal.engine;

import com.google.common.collect.ImmutableList;
import io.sluice.RunListener;
import io.sluice.Setting;
import io.sluice.internal.datasets.ReadSpec;
import io.sluice.spi.Writer;
import java.util.ArrayList;
import java.util.List;

/**
 * Everything that a pipeline was told.
 *
 * @param workers 0 for one on each core
 */
public record Recipe(ReadSpec spec, List<Step> steps, int workers, RunListener listener) {
    public Recipe then(Step step) {
        return withSteps(ImmutableList.<Step>builder().addAll(steps).add(step).build());
    }

    public Recipe withSpec(ReadSpec newSpec) {
        return new Recipe(newSpec, steps, workers, listener);
    }

    Recipe feeding(Writer writer) {
        List<Setting> defaults = new ArrayList<>(writer.readerDefaults());
        if (steps.isEmpty() && !writer.preferredForms().isEmpty()) {
            defaults.addAll(writer.preferredForms()
                    .getOrDefault(spec.open(unused -> {}).reader().name(), List.of()));
        }
        return withSpec(spec.withDefaults(defaults))
                .withSteps(steps.stream()
                        .map(step -> step instanceof Concat concat
                                ? new Concat(concat.others().stream()
                                        .map(other -> other.feeding(writer))
                                        .toList())
                                : step)
                        .toList());
    }

    public Recipe withSteps(List<Step> newSteps) {
        return new Recipe(spec, newSteps, workers, listener);
    }

    /** The steps that run where a block is decoded. */
    List<ColumnStep> columnSteps() {
        List<ColumnStep> pure = new ArrayList<>();
        while (pure.size() < steps.size() && steps.get(pure.size()) instanceof ColumnStep step) {
            pure.add(step);
        }
        return pure;
    }

    /** The first callback or {@link RowStep}, and every step after it. */
    List<Step> laterSteps() {
        return steps.stream()
                .skip(columnSteps().size())
                .map(step -> spec.isShard() && step instanceof Step.Callback callback ? callback.onShard() : step)
                .toList();
    }

    public static boolean keepRows(List<? extends Step> steps) {
        return steps.stream().allMatch(Step::keepsRows);
    }

    /** Whether only running a callback tells the output's columns. */
    public boolean hasOpenSchema() {
        return steps.stream().anyMatch(Step::opensSchema);
    }

    WorkerPool newPool() {
        return new WorkerPool(workers > 0 ? workers : Runtime.getRuntime().availableProcessors());
    }
}
