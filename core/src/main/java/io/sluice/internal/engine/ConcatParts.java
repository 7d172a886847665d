package io.sluice.internal.engine;

import com.google.common.base.Suppliers;
import com.google.common.collect.Iterators;
import com.google.common.collect.Maps;
import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.data.Conform;
import io.sluice.internal.data.Widening;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The other pipelines of a {@link Concat}, in one operation. Each is run in its turn, on the calling thread. */
final class ConcatParts {
    private final List<Execution> parts;

    /** The parts take the threads and the listener of the whole. */
    ConcatParts(Concat step, Recipe whole) {
        parts = step.others().stream()
                .map(other -> Execution.of(new Recipe(other.spec(), other.steps(), whole.workers(), whole.listener())))
                .toList();
    }

    List<Execution> executions() {
        return parts;
    }

    /** The columns of all by name, under the metadata that all share. */
    Schema unitedWith(Schema first) {
        Schema united = first;
        for (Execution part : parts) {
            Schema next = part.settledSchema();
            Map<String, String> shared = Maps.filterEntries(
                    united.metadata(),
                    entry -> entry.getValue().equals(next.metadata().get(entry.getKey())));
            try {
                united = united.unite(next).withMetadata(shared);
            } catch (DataException e) {
                throw new DataException(e.problem() + "; give it one type in all parts, with cast or dtypes", e)
                        .at("concat with " + part.request().describe());
            }
        }
        return united;
    }

    /**
     * The first blocks, and then those of the parts.
     *
     * @param closer is handed each part's cursor as it opens
     */
    Iterator<Block> after(Iterator<Block> first, Supplier<Schema> known, Consumer<BlockCursor> closer) {
        Iterator<Block> rest = Iterators.concat(Iterators.transform(parts.iterator(), part -> {
            BlockCursor blocks = new BlockCursor(part::settledPass);
            closer.accept(blocks);
            return blocks;
        }));
        Supplier<Schema> schema = Suppliers.memoize(known::get);
        // A callback's blocks may have more than was known.
        return Iterators.transform(
                Iterators.concat(first, rest),
                block -> Conform.to(withColumnsOf(schema.get(), block), block, Map.of())
                        .withSource(block.source()));
    }

    private static Schema withColumnsOf(Schema known, Block block) {
        List<Field> more = Widening.unite(known.fields(), block.schema().fields());
        // What the parts disagree on stays dropped, so a field changes only if its type must.
        return known.withFields(more.stream()
                .map(field -> known.indexOf(field.name()) >= 0
                                && known.field(field.name()).type().equals(field.type())
                        ? known.field(field.name())
                        : field)
                .toList());
    }
}
