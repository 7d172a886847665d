package io.sluice.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.DictionaryColumn;
import io.sluice.data.Field;
import io.sluice.data.FlatBytesColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import java.util.List;
import org.junit.jupiter.api.Test;

class BatchTest {
    /** Ten rows, all of the dictionary's first entry. */
    private static Block tenOfFirst(String... entries) {
        FlatBytesColumn dictionary = (FlatBytesColumn) Column.of(Type.STRING, List.of(entries));
        return Block.of(Schema.of(Field.of("s", Type.STRING)), new DictionaryColumn(10, null, new int[10], dictionary));
    }

    @Test
    void everyRowOfAShortDictionaryCountsAsItsLongestEntry() {
        assertThat(Batch.mostBytesOf(tenOfFirst("a", "bcdef"))).isEqualTo(10 * (4 + 5));
    }

    @Test
    void aDictionaryWithALongEntryIsCountedExactly() {
        assertThat(Batch.mostBytesOf(tenOfFirst("a", "b".repeat(33)))).isEqualTo(10 * (4 + 1));
    }
}
