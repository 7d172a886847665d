package io.sluice.internal.data;

import io.sluice.data.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The binders of one class, for the schemas that it met lately. */
final class Binders {
    private static final int MOST_KEPT = 16;

    private record Latest(List<Field> fields, Binder binder) {}

    private final JavaType type;
    private final Map<List<Field>, Binder> byFields = new ConcurrentHashMap<>();
    private @Nullable Latest latest;

    Binders(JavaType type) {
        this.type = type;
    }

    @SuppressWarnings("ReferenceEquality") // It is asked for each row, and a block's rows share one list.
    Binder of(List<Field> fields) {
        Latest known = latest;
        if (known == null || known.fields() != fields) {
            if (byFields.size() > MOST_KEPT) {
                byFields.clear();
            }
            known = new Latest(fields, byFields.computeIfAbsent(fields, key -> new Binder(type, key)));
            latest = known;
        }
        return known.binder();
    }
}
