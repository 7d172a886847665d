package io.sluice.reader.csv.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import io.sluice.spi.Shape;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.ScalarPlan;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The evidence for each column of some CSV rows, in first-seen order. */
final class CsvShape implements Shape {
    private static final long serialVersionUID = 1;

    /** An unnamed column at the end of a header is left out for as long as it is empty. */
    record Entry(Evidence evidence, boolean isOptional) implements Serializable {}

    private final CsvSettings settings;
    private final Map<String, Entry> columns;

    /** Whether any column, wanted or not, has decimal commas that the start of its file did not show. */
    private final boolean hasDecimalCommas;

    private transient volatile @Nullable Map<String, ScalarPlan> plans;

    CsvShape(CsvSettings settings, Map<String, Entry> columns, boolean hasDecimalCommas) {
        this.settings = settings;
        this.columns = columns;
        this.hasDecimalCommas = hasDecimalCommas;
    }

    @Override
    @SuppressWarnings("ReferenceEquality") // Evidence that gains nothing is the same object.
    public Shape merge(Shape later) {
        CsvShape other = (CsvShape) later;
        Map<String, Entry> merged = new LinkedHashMap<>(columns);
        boolean changed = other.hasDecimalCommas && !hasDecimalCommas;
        for (Map.Entry<String, Entry> column : other.columns.entrySet()) {
            Entry before = columns.get(column.getKey());
            Entry more = column.getValue();
            Entry after = before == null
                    ? more
                    : new Entry(before.evidence().merge(more.evidence()), before.isOptional() && more.isOptional());
            changed |= before == null
                    || after.evidence() != before.evidence()
                    || after.isOptional() != before.isOptional();
            merged.put(column.getKey(), after);
        }
        return changed ? new CsvShape(settings, merged, hasDecimalCommas || other.hasDecimalCommas) : this;
    }

    /** How to read each column that is kept. */
    Map<String, ScalarPlan> plans() {
        Map<String, ScalarPlan> known = plans;
        if (known == null) {
            known = new LinkedHashMap<>();
            for (Map.Entry<String, Entry> column : columns.entrySet()) {
                Evidence evidence = column.getValue().evidence();
                Type stated = settings.statedTypes().get(column.getKey());
                if (stated != null) {
                    known.put(column.getKey(), ScalarPlan.of(stated));
                } else if (!column.getValue().isOptional() || !evidence.isEmpty()) {
                    known.put(column.getKey(), evidence.plan(settings.conventions(false), hasDecimalCommas));
                }
            }
            plans = known;
        }
        return known;
    }

    @Override
    public Schema schema() {
        return Schema.of(plans().entrySet().stream()
                .map(column -> Field.of(column.getKey(), column.getValue().type()))
                .toList());
    }

    @Override
    public boolean readsLike(Shape shape) {
        Map<String, ScalarPlan> others = ((CsvShape) shape).plans();
        boolean hasSameColumns = List.copyOf(plans().keySet()).equals(List.copyOf(others.keySet()));
        return hasSameColumns
                && plans().entrySet().stream()
                        .allMatch(column -> column.getValue()
                                .type()
                                .equals(requireNonNull(others.get(column.getKey()))
                                        .type()));
    }

    @Override
    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        plans().forEach((name, plan) -> {
            if (!plan.doubt().isEmpty()) {
                warnings.add("the column " + Messages.quote(name) + " stays text: " + plan.doubt());
            }
        });
        return warnings;
    }
}
