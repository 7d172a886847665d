package io.sluice.support.arrow;

import io.sluice.DataException;
import io.sluice.data.Bits;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.spi.Workers;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one dictionary batch and of the deltas after it. Each is decoded once, by the first thread that needs it.
 *
 * @see <a href="https://arrow.apache.org/docs/format/Columnar.html#dictionary-messages">Dictionary Messages</a>
 */
final class Dictionary {
    /** A dictionary as it was when a record batch came: its first so many parts, which have so many values. */
    record Version(Dictionary dictionary, int parts, int size) {
        /** The values at some indexes, which are in range, and 0 where a row is null. */
        Column pick(int[] indexes, @Nullable Bits validity, DecodeBudget budget) throws IOException {
            return parts == 1
                    ? IndirectArrays.pick(dictionary.values(0), indexes, validity, budget)
                    : dictionary.gather(parts, indexes, validity, budget);
        }
    }

    private static final class Part {
        final BatchHeader header;
        final Map<Long, Version> inner;

        @Nullable
        Column values;

        Part(BatchHeader header, Map<Long, Version> inner) {
            this.header = header;
            this.inner = inner;
        }
    }

    private final IpcInput input;
    private final StoredField field;
    private final List<Part> parts = new ArrayList<>();

    /** The index of each part's first value, and then the size. */
    private int[] starts = new int[2];

    Dictionary(IpcInput input, StoredField field) {
        this.input = input;
        this.field = field;
    }

    /** Appends a batch of values, given the dictionaries that those need themselves. */
    synchronized Version add(BatchHeader header, Map<Long, Version> inner) {
        int size = starts[parts.size()];
        if (header.rows > Integer.MAX_VALUE - size || header.length(field) != header.rows) {
            throw IpcInput.corrupt("the dictionary at byte " + header.start + " claims " + header.rows + " values");
        }
        if (header.rows > 0) {
            parts.add(new Part(header, inner));
            starts = starts.length > parts.size() ? starts : Arrays.copyOf(starts, 2 * starts.length);
            starts[parts.size()] = size + (int) header.rows;
        }
        return new Version(this, parts.size(), starts[parts.size()]);
    }

    synchronized int partCount() {
        return parts.size();
    }

    synchronized Column values(int number) throws IOException {
        Part part = parts.get(number);
        Column values = part.values;
        if (values == null) {
            try (BatchBody body = new BatchBody(input, part.header)) {
                body.open(part.header.buffersOf(List.of(field)), /* isHeld= */ false, Workers.inline());
                DecodeBudget budget = new DecodeBudget(input.limits(), /* mayShrink= */ false, "a dictionary");
                values = new ArrayDecoder(body, part.inner, budget).read(field, 0, part.header.rows);
            } catch (DataException e) {
                throw e.at("the dictionary at byte " + part.header.start);
            }
            part.values = values;
        }
        return values;
    }

    /** Joining the parts anew for each batch would take quadratic time. */
    private Column gather(int partCount, int[] indexes, @Nullable Bits validity, DecodeBudget budget)
            throws IOException {
        int[] firsts;
        synchronized (this) {
            firsts = starts;
        }
        long ofNull = IndirectArrays.weightOfNull(field.type());
        ColumnBuilder gathered = ColumnBuilder.of(field.type());
        for (int row = 0; row < indexes.length; row++) {
            if (validity != null && !validity.get(row)) {
                budget.spend(ofNull, 1);
                gathered.addNull();
                continue;
            }
            int found = Arrays.binarySearch(firsts, 0, partCount, indexes[row]);
            int part = found >= 0 ? found : -found - 2;
            Column values = values(part);
            int index = indexes[row] - firsts[part];
            budget.spend(Weights.of(values, index, index + 1), 1);
            gathered.addFrom(values, index);
        }
        return gathered.build();
    }
}
