package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextFileTest {
    private static final String TEXT = "größe,🤖\n".repeat(5000);

    private static String read(byte[] stored, String encoding) throws IOException {
        TextFile file = TextFile.open(new BytesInput(stored), encoding);
        return new String(file.read(file.start(), 1 << 20), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void aByteOrderMarkWinsAndIsDropped(String charset) throws IOException {
        assertThat(read(("\uFEFF" + TEXT).getBytes(Charset.forName(charset)), "ISO-8859-1"))
                .isEqualTo(TEXT);
    }

    @Test
    void utf16WithoutAMarkMustBeNamed() throws IOException {
        byte[] stored = "a,b\n1,2\n".getBytes(StandardCharsets.UTF_16LE);

        assertThatThrownBy(() -> read(stored, null)).hasMessageContaining("encoding=UTF-16LE");
        assertThat(read(stored, "UTF-16LE")).isEqualTo("a,b\n1,2\n");
    }

    @Test
    void bytesThatTheCharsetLacksAreRefusedByTheirLine() {
        assertThatThrownBy(() -> read("a\nb\né".getBytes(UTF_8), "US-ASCII"))
                .hasMessageContainingAll("line 3", "US-ASCII");
    }
}
