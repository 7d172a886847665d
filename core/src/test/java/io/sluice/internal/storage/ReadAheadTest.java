package io.sluice.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.internal.spi.MemoryBudget;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RemoteFile;
import io.sluice.spi.Retries;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class ReadAheadTest {
    private static final int SIZE = 8 << 20;

    private final List<Long> requests = new CopyOnWriteArrayList<>();
    private final MemoryBudget budget = new MemoryBudget(64 << 20);
    private final ReadAhead ahead =
            new ReadAhead(new Fetcher(new Zeros(), new Retries(0, Duration.ZERO, Duration.ofSeconds(9))), budget);

    private final class Zeros implements RemoteFile {
        @Override
        public long size() {
            return SIZE;
        }

        @Override
        public InputStream open(long from, long to) {
            requests.add(from);
            return new ByteArrayInputStream(new byte[(int) (to - from)]);
        }
    }

    @Test
    void whatIsFetchedAheadIsChargedUntilTheFileIsClosed() {
        try (MemoryBudget.Account others = budget.open()) {
            others.charge(budget.capacity() - 1);

            ahead.announce(List.of(new RandomAccess.Range(0, SIZE)), SIZE);
            assertThat(budget.isOverdrawn()).isTrue();

            ahead.close();
            assertThat(budget.isOverdrawn()).isFalse();
        }
    }

    @Test
    void anOverdrawnBudgetFetchesOnlyWhatIsRead() throws IOException {
        try (MemoryBudget.Account others = budget.open()) {
            others.charge(budget.capacity() + 1);
            ahead.announce(List.of(new RandomAccess.Range(0, SIZE)), SIZE);

            assertThat(ahead.read(6 << 20, new byte[10], 0, 10)).isEqualTo(10);

            assertThat(requests).containsExactly(6L << 20);
            ahead.close();
        }
    }
}
