package io.sluice.support.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KeyFileTest {
    private static final String HEX = "000102030405060708090a0b0c0d0e0f";
    private static final byte[] KEY = HexFormat.of().parseHex(HEX);

    @ParameterizedTest
    @ValueSource(
            strings = {
                HEX,
                "AAECAwQFBgcICQoLDA0ODw==\n",
                "footer=" + HEX,
                "# ours, all\r\n footer : AAECAwQFBgcICQoLDA0ODw== ,\r\n"
            })
    void takesHexAndBase64WithOrWithoutAName(String text) {
        assertThat(KeyFile.parse(text)).containsOnlyKeys("footer");
        assertThat(KeyFile.parse(text).get("footer")).isEqualTo(KEY);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a=" + HEX + "00", HEX + "=a", "a " + HEX, "=" + HEX, HEX + "\n" + HEX})
    void refusesWithoutRepeatingTheText(String text) {
        assertThatThrownBy(() -> KeyFile.parse(text))
                .hasMessageContaining("its entry")
                .hasMessageNotContaining("0a0b")
                .hasNoCause();
    }

    @ParameterizedTest
    @ValueSource(strings = {HEX, "env:" + HEX})
    void doesNotRepeatAKeyThatWasGivenAsItsSource(String source) {
        assertThatThrownBy(() -> KeyFile.load(source))
                .hasMessageNotContaining("0a0b")
                .hasNoCause();
    }

    @Test
    void aWipedKeyIsNoKey() {
        assertThat(KeyFile.areKeys(Map.of("a", new byte[16]))).isFalse();
        assertThat(KeyFile.areKeys(Map.of("a", KEY))).isTrue();
    }
}
