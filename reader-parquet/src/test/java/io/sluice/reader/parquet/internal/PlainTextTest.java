package io.sluice.reader.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.support.bytes.ByteSink;
import io.sluice.support.bytes.Utf8;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PlainTextTest {
    @Test
    void aPageIsValidJustIfEachValueIs() {
        Random random = new Random(5);
        int invalid = 0;
        for (int round = 0; round < 3000; round++) {
            ByteSink page = new ByteSink(0);
            boolean areValid = true;
            for (int left = random.nextInt(5); left > 0; left--) {
                byte[] whole = (random.nextBoolean() ? "ab" : "aé数")
                        .repeat(random.nextInt(70))
                        .getBytes(UTF_8);
                // A cut character is the fault that a length's own bytes could hide.
                int from = random.nextInt(8) == 0 ? random.nextInt(whole.length + 1) : 0;
                int to = random.nextInt(4) == 0 ? random.nextInt(from, whole.length + 1) : whole.length;
                byte[] value = Arrays.copyOfRange(whole, from, to);
                areValid &= Utf8.firstInvalid(value, 0, value.length) < 0;
                page.putInt(value.length);
                page.put(value);
            }
            invalid += areValid ? 0 : 1;
            assertThat(PlainText.areValid(new PageBuffer(page.reserve(Pages.PADDING), 0, page.size())))
                    .isEqualTo(areValid);
        }
        assertThat(invalid).isBetween(100, 2900);
    }
}
