package io.sluice.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.RandomAccess.Range;
import io.sluice.spi.RemoteFile;
import io.sluice.spi.Retries;
import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class RemoteAccessTest {
    private static final int MIB = 1 << 20;
    private static final Retries RETRIES = Retries.of(Settings.of(
            "storage", Retries.OPTIONS, List.of(Setting.of("retries", "2"), Setting.of("retryMillis", "0"))));

    private final byte[] bytes = new byte[5 * MIB];
    private final List<Range> requests = new CopyOnWriteArrayList<>();

    RemoteAccessTest() {
        new Random(1).nextBytes(bytes);
    }

    /** A server that drops each connection after so many bytes. */
    private RandomAccess remote(int mostBytes) {
        return RandomAccess.of(
                new RemoteFile() {
                    @Override
                    public long size() {
                        return bytes.length;
                    }

                    @Override
                    public InputStream open(long from, long to) {
                        requests.add(new Range(from, to));
                        return new ByteArrayInputStream(bytes, (int) from, (int) Math.min(to - from, mostBytes));
                    }
                },
                RETRIES);
    }

    private void assertReads(RandomAccess file, int from, int to) throws IOException {
        assertThat(Arrays.equals(file.read(from, to - from), Arrays.copyOfRange(bytes, from, to)))
                .isTrue();
    }

    @Test
    void smallReadsShareACachedBlockAndALargeOneGoesAlone() throws IOException {
        try (RandomAccess file = remote(Integer.MAX_VALUE)) {
            assertReads(file, 10, 20);
            assertReads(file, 1_000, 2_000);
            assertReads(file, MIB + 1, 2 * MIB);
            assertThatThrownBy(() -> file.read(5 * MIB - 1, 2)).isInstanceOf(EOFException.class);
        }
        assertThat(requests).containsExactly(new Range(0, MIB / 4), new Range(MIB + 1, 2 * MIB));
    }

    @Test
    void announcedRangesAreFetchedOnceInPiecesAndNearOnesTogether() throws IOException {
        try (RandomAccess file = remote(Integer.MAX_VALUE)) {
            file.willRead(List.of(new Range(MIB, 4 * MIB), new Range(0, 100), new Range(200, 300)));
            file.willRead(List.of(new Range(MIB, MIB + 5))).drop();
            assertReads(file, 0, 100);
            assertReads(file, 200, 300);
            assertReads(file, MIB, 4 * MIB);
        }
        assertThat(requests)
                .containsExactlyInAnyOrder(new Range(0, 300), new Range(MIB, 3 * MIB), new Range(3 * MIB, 4 * MIB));
    }

    @Test
    void aTryThatBringsBytesIsResumedAndNotCounted() throws IOException {
        try (RandomAccess file = remote(100_000)) {
            assertReads(file, 0, MIB);
        }
        assertThat(requests).hasSize(11).endsWith(new Range(1_000_000, MIB));
    }

    @Test
    void aServerThatSendsNothingIsGivenUpAlsoAhead() throws IOException {
        try (RandomAccess file = remote(0)) {
            assertThatThrownBy(() -> file.read(0, 1)).hasMessageContaining("dropped, in 3 tries");
            file.willRead(List.of(new Range(MIB, 2 * MIB)));
            assertThatThrownBy(() -> file.read(MIB, 1)).hasMessageContaining("in 3 tries");
        }
    }

    @Test
    void aLongWaitThatAServerAsksForIsLeftToTheUser() {
        assertThatThrownBy(() -> RETRIES.run(() -> {
                    throw new Retries.Transient("it is busy", Duration.ofHours(1));
                }))
                .hasMessageContaining("asks to wait 60 minutes");
    }
}
