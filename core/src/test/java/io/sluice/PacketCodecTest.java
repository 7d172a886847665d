package io.sluice;

import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.episodes.PacketCodec;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PacketCodecTest {
    /** Each has parameters, a picture in two parts, a second picture, and parameters for a third. */
    @ParameterizedTest
    @CsvSource({
        "H264, 00000167aa 0000016588 0000016508, 0000014199, 00000167aa",
        "H265, 0000014001aa 00000126019a 00000126011a, 0000010201d0, 0000014001aa",
        "AV1, 1200 0a01aa 1a0110 220100, 1200 320100 1a0180, 1200 0a01aa"
    })
    void picturesEndWhereTheNextOnesUnitsStart(PacketCodec codec, String first, String second, String rest) {
        byte[] stream = bytesOf(first + second + rest);

        assertThat(PacketCodec.of(List.of(stream))).contains(codec);
        assertThat(codec.pictureEnds(stream)).containsExactly(bytesOf(first).length, bytesOf(first + second).length);
    }

    private static byte[] bytesOf(String hex) {
        return HexFormat.of().parseHex(hex.replace(" ", ""));
    }
}
