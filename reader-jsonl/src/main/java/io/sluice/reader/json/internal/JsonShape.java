package io.sluice.reader.json.internal;

import io.sluice.DataException;
import io.sluice.data.Schema;
import io.sluice.spi.Limits;
import io.sluice.spi.Shape;
import org.jspecify.annotations.Nullable;

/** The shape of whole records. */
final class JsonShape implements Shape {
    private static final long serialVersionUID = 1;

    private final ValueShape root;
    private final Limits limits;
    private transient volatile @Nullable ValuePlan plan;

    JsonShape(ValueShape root, Limits limits) {
        this.root = root;
        this.limits = limits;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A shape that gains nothing is the same object.
    public Shape merge(Shape later) {
        ValueShape merged = root.merge(((JsonShape) later).root);
        if (merged == root) {
            return this;
        }
        try {
            limits.checkColumns(fieldCount(merged));
        } catch (DataException e) {
            throw new DataException(
                    e.getMessage() + ", or give an object whose keys are data a map or string type in dtypes", e);
        }
        return new JsonShape(merged, limits);
    }

    private static int fieldCount(ValueShape shape) {
        int count = shape.elements() == null ? 0 : fieldCount(shape.elements());
        for (ValueShape field : shape.fields().values()) {
            count += 1 + fieldCount(field);
        }
        return count;
    }

    ValuePlan plan() {
        ValuePlan known = plan;
        if (known == null) {
            known = root.structPlan();
            plan = known;
        }
        return known;
    }

    @Override
    public Schema schema() {
        return Schema.of(plan().type().fields());
    }

    @Override
    public boolean readsLike(Shape other) {
        ValuePlan others = ((JsonShape) other).plan();
        return plan().type().equals(others.type()) && plan().hasWaysOf(others);
    }
}
