package io.sluice.support.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.OffsetDateTime;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ScannersTest {
    private final NumberScanner numbers = new NumberScanner(/* isJson= */ false);
    private final TimeScanner times = new TimeScanner();

    private static byte[] padded(String text) {
        return (text + "\n".repeat(TextChunk.PADDING)).getBytes(UTF_8);
    }

    private long number(String text) {
        return numbers.scan(padded(text), 0, text.length());
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-", ".", "007", "+4915112345", "1e", "1.2.3", "0x10"})
    void whatWouldLoseItsSpellingIsNoNumber(String text) {
        assertThat(number(text)).isZero();
    }

    @Test
    void integersAreToldApartByWhatHoldsThem() {
        assertThat(number("-9223372036854775808")).isEqualTo(Seen.INTEGER);
        assertThat(numbers.longValue).isEqualTo(Long.MIN_VALUE);
        assertThat(number("9007199254740993")).isEqualTo(Seen.INTEGER | Seen.INEXACT_AS_DOUBLE);
        assertThat(number("9223372036854775808")).isEqualTo(Seen.PAST_INT64);
    }

    @Test
    void aFractionIsADoubleOnlyIfThatKeepsItsDigits() {
        assertThat(number("0.30000000000000004")).isEqualTo(Seen.FRACTION);
        assertThat(numbers.doubleValue).isEqualTo(Math.nextUp(0.3));
        assertThat(number("0.30000000000000001")).isEqualTo(Seen.LONG_FRACTION);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2024-02-29T23:59:59Z", "1969-12-31T00:00:01.25-03:30", "2001-01-01T12:00+14:00"})
    void timestampsAreThoseOfTheJdk(String text) {
        OffsetDateTime expected = OffsetDateTime.parse(text);

        assertThat(times.scan(padded(text), 0, text.length())).isEqualTo(Seen.ZONED);
        assertThat(times.seconds).isEqualTo(expected.toEpochSecond());
        assertThat(times.nanos).isEqualTo(expected.getNano());
    }

    @ParameterizedTest
    @ValueSource(strings = {"2023-02-29", "2024-13-01", "2024-01-01T24:00", "2024-01-01T00:00:60", "2024-01-01x"})
    void anImpossibleTimeIsText(String text) {
        assertThat(times.scan(padded(text), 0, text.length())).isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {"1.234,5;true;1234.5", "1,234.5;false;1234.5", "1 234,5;true;1234.5", "\u22122,5;true;-2.5"})
    void localNumbersAreRespelled(String text, boolean hasDecimalComma, String plain) {
        assertThat(LocalNumbers.respell(text, hasDecimalComma).text()).isEqualTo(plain);
    }

    @Test
    void anAddressIsNoGroupedNumber() {
        assertThat(LocalNumbers.respell("192.168.100.200", true)).isNull();
    }
}
