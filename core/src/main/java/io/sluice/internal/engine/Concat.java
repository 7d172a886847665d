package io.sluice.internal.engine;

import io.sluice.data.Block;
import io.sluice.internal.data.RecordDtypes;
import io.sluice.support.bytes.Amounts;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of other pipelines after the input's. {@link ConcatParts} runs them; the step itself passes its input on. */
public record Concat(List<Recipe> others) implements RowStep {
    @Override
    public Iterator<Block> over(Iterator<Block> input, Context run) {
        return input;
    }

    /** A column may be in some parts only, so none is asked for it by name. */
    @Override
    public @Nullable List<String> uses() {
        return null;
    }

    @Override
    public boolean opensSchema() {
        return others.stream().anyMatch(Recipe::hasOpenSchema);
    }

    @Override
    public RecordDtypes inputDtypes(RecordDtypes wanted) {
        return RecordDtypes.NONE;
    }

    @Override
    public String describe() {
        return "concat " + Amounts.count(others.size(), "more pipeline");
    }
}
