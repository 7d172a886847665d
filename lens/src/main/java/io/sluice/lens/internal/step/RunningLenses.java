package io.sluice.lens.internal.step;

import com.google.common.cache.CacheBuilder;
import io.sluice.OptionException;
import io.sluice.data.ChunkSchema;
import io.sluice.spi.Lens;
import io.sluice.spi.Operator;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** A lens step in one run. It binds the lenses to each schema as that arrives. */
final class RunningLenses implements Operator<Piece, Piece> {
    /** Routing can make an entity of every row, and with it a schema. */
    private static final int MOST_STATELESS_PLANS = 4096;

    private final LensStep step;
    private final Consumer<String> warnings;
    private final Map<ChunkSchema, LensPlan> plans;
    private final Set<Lens> matched = ConcurrentHashMap.newKeySet();

    RunningLenses(LensStep step, Consumer<String> warnings) {
        this.step = step;
        this.warnings = warnings;
        // A plugin's lens may hold rows back until the end, so its plans must stay.
        plans = step.areBuiltIn()
                ? CacheBuilder.newBuilder()
                        .maximumSize(MOST_STATELESS_PLANS)
                        .<ChunkSchema, LensPlan>build()
                        .asMap()
                : new ConcurrentHashMap<>();
    }

    @Override
    public boolean isOrdered() {
        return step.isOrdered();
    }

    @Override
    public void apply(Piece piece, Consumer<Piece> sink) {
        ChunkSchema schema = piece.chunk().schema();
        if (step.scope().test(schema.entity())) {
            plans.computeIfAbsent(schema, unused -> planFor(piece)).apply(piece, sink);
        } else {
            sink.accept(piece);
        }
    }

    private LensPlan planFor(Piece first) {
        try {
            LensPlan plan = new LensPlan(step.lenses(), first.chunk().schema(), step.mode());
            matched.addAll(plan.matched());
            return plan;
        } catch (OptionException e) {
            throw first.located(e);
        }
    }

    /** In an order that does not depend on which thread met which schema first. */
    @Override
    public Iterator<Piece> finish() {
        List<Piece> last = new ArrayList<>();
        plans.entrySet().stream()
                .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
                .forEach(entry -> entry.getValue().finish(last::add));
        step.lenses().stream()
                .filter(lens -> !matched.contains(lens))
                .forEach(lens -> warnings.accept("the lens " + lens + " matched no chunk; check its component's name"));
        return last.iterator();
    }
}
