package io.sluice.support.array;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.zip.DataFormatException;
import java.util.zip.DeflaterOutputStream;
import org.junit.jupiter.api.Test;

class ZlibTest {
    private static byte[] oneTwoThree() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new DeflaterOutputStream(packed)) {
            out.write(new byte[] {1, 2, 3});
        }
        return packed.toByteArray();
    }

    @Test
    void inflatesIntoPlaceAndCountsTheBytes() throws IOException, DataFormatException {
        byte[] packed = oneTwoThree();
        byte[] target = new byte[5];

        assertThat(Zlib.inflate(packed, 0, packed.length, target, 1, 4)).isEqualTo(3);
        assertThat(target).containsExactly(0, 1, 2, 3, 0);
    }

    @Test
    void refusesAStreamThatIsTooLongCutOrDamaged() throws IOException {
        byte[] packed = oneTwoThree();
        assertThatThrownBy(() -> Zlib.inflate(packed, 0, packed.length, new byte[3], 0, 2))
                .isInstanceOf(DataFormatException.class);
        assertThatThrownBy(() -> Zlib.inflate(packed, 0, packed.length - 1, new byte[3], 0, 3))
                .isInstanceOf(DataFormatException.class);
        packed[packed.length - 1] ^= 1;
        assertThatThrownBy(() -> Zlib.inflate(packed, 0, packed.length, new byte[3], 0, 3))
                .isInstanceOf(DataFormatException.class);
    }
}
