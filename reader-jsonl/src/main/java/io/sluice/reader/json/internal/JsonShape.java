package io.sluice.reader.json.internal;

import io.sluice.OptionException;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.spi.Messages;
import io.sluice.spi.RawRecords;
import io.sluice.spi.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The shape of whole records. */
final class JsonShape implements Shape {
    private static final long serialVersionUID = 1;

    private final ValueShape root;
    private final JsonFormat format;
    private transient volatile @Nullable ValuePlan plan;

    JsonShape(ValueShape root, JsonFormat format) {
        this.root = root;
        this.format = format;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // A shape that gains nothing is the same object.
    public Shape merge(Shape later) {
        ValueShape merged = root.merge(((JsonShape) later).root);
        if (merged == root) {
            return this;
        }
        MapRule.checkFields(format.limits(), merged.fields().size(), merged.fieldCount());
        return new JsonShape(merged, format);
    }

    ValueShape root() {
        return root;
    }

    ValuePlan plan() {
        ValuePlan known = plan;
        if (known == null) {
            known = root.recordPlan();
            plan = known;
        }
        return known;
    }

    @Override
    public Schema schema() {
        List<Field> fields = new ArrayList<>(plan().type().fields());
        String recordColumn = format.recordColumn();
        if (recordColumn != null) {
            if (root.fields().containsKey(recordColumn)) {
                throw new OptionException("the data already has a column " + Messages.quote(recordColumn)
                        + "; give recordColumn another name");
            }
            fields.add(Field.of(recordColumn, RawRecords.TYPE));
        }
        return Schema.of(fields);
    }

    @Override
    public boolean readsLike(Shape other) {
        ValuePlan others = ((JsonShape) other).plan();
        return plan().type().equals(others.type()) && plan().hasWaysOf(others);
    }
}
