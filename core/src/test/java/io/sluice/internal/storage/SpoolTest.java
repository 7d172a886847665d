package io.sluice.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.spi.RandomAccess;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SpoolTest {
    @ParameterizedTest
    @ValueSource(ints = {300_000, 5_000_000})
    void aPipeIsReadOnlyAsFarAsNeededAndThenAgainFromTheStart(int size) throws IOException {
        byte[] bytes = new byte[size];
        new Random(1).nextBytes(bytes);
        ByteArrayInputStream pipe = new ByteArrayInputStream(bytes);
        Spool spool = new Spool(() -> pipe, /* owns= */ true);

        try (InputStream in = spool.open()) {
            in.skipNBytes(7);
            assertThat(in.read()).isEqualTo(bytes[7] & 0xFF);
        }
        assertThat(pipe.available()).isGreaterThan(200_000);

        try (InputStream in = spool.open();
                RandomAccess file = spool.openRandom()) {
            assertThat(in.readAllBytes()).isEqualTo(bytes);
            assertThat(file.size()).isEqualTo(bytes.length);
        }
    }
}
