package io.sluice.lens.internal.step;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import io.sluice.data.ChunkSchema;
import io.sluice.data.Component;
import io.sluice.data.EntityPath;
import io.sluice.data.Type;
import io.sluice.lens.DeriveLens;
import io.sluice.lens.MutateLens;
import io.sluice.lens.OutputMode;
import io.sluice.spi.Lens;
import io.sluice.spi.Messages;
import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** Applies some lenses, each to the step's own input, within a scope. */
public record LensStep(List<Lens> lenses, Predicate<EntityPath> scope, OutputMode mode) implements Step {
    private static final int MOST_LISTED = 20;

    /** No lens matches this, so binding to it finds just the mistakes that are in a lens itself. */
    private static final ChunkSchema NAMELESS =
            new ChunkSchema(EntityPath.ROOT, List.of(), List.of(Component.single("\0", Type.NULL)));

    /** Refuses a built-in lens that can apply to nothing, whatever the chunks are. */
    public static void check(Lens lens) {
        if (lens instanceof DeriveLens) {
            lens.bind(NAMELESS);
        }
    }

    @Override
    public Shapes plan(Shapes input, Consumer<String> warnings) {
        lenses.forEach(LensStep::check);
        List<ChunkSchema> known = new ArrayList<>();
        boolean isOpen = input.isOpen();
        Set<Lens> matched = new HashSet<>();
        for (ChunkSchema schema : input.known()) {
            if (scope.test(schema.entity())) {
                LensPlan plan = new LensPlan(lenses, schema, mode);
                known.addAll(plan.shapes().known());
                isOpen |= plan.shapes().isOpen();
                matched.addAll(plan.matched());
            } else {
                known.add(schema);
            }
        }
        for (Lens lens : lenses) {
            if (!input.isOpen() && !matched.contains(lens)) {
                warnings.accept("the lens " + lens + " matches nothing; there are: " + describe(input.known()));
            }
        }
        return new Shapes(known, isOpen);
    }

    private String describe(List<ChunkSchema> schemas) {
        String listed = schemas.stream()
                .limit(MOST_LISTED)
                .map(schema -> schema.entity() + " " + Lists.transform(schema.components(), Component::name)
                        + (scope.test(schema.entity()) ? "" : " (outside content)"))
                .collect(joining(", "));
        return schemas.isEmpty()
                ? "no chunks"
                : Messages.printable(listed) + (schemas.size() > MOST_LISTED ? ", ..." : "");
    }

    @Override
    public Need need(ChunkSchema input, Function<ChunkSchema, Need> after) {
        if (!scope.test(input.entity())) {
            return after.apply(input);
        }
        // A plugin's lens may want several components together.
        return areBuiltIn() ? new LensPlan(lenses, input, mode).need(after) : Need.ALL;
    }

    boolean areBuiltIn() {
        return lenses.stream().allMatch(lens -> lens instanceof DeriveLens || lens instanceof MutateLens);
    }

    @Override
    public boolean isOrdered() {
        return lenses.stream().anyMatch(Lens::ordered);
    }

    @Override
    public Operator<Piece, Piece> start(Consumer<String> lateWarnings) {
        return new RunningLenses(this, lateWarnings);
    }
}
