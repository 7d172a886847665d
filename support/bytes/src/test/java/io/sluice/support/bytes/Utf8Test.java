package io.sluice.support.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class Utf8Test {
    /** The bytes on either side of each rule's edge. */
    private static final int[] EDGES = {
        0x7F, 0x80, 0x8F, 0x90, 0x9F, 0xA0, 0xBF, 0xC0, 0xC1, 0xC2, 0xDF, 0xE0, 0xE1, 0xED, 0xEF, 0xF0, 0xF1, 0xF4,
        0xF5, 0xF8, 0xFF
    };

    private static final int[] CHARACTERS = {'a', 0x80, 0x7FF, 0x800, 0xD7FF, 0xE000, 0xFFFF, 0x10000, 0x10FFFF};

    private static void assertAgreesWithJdk(byte[] bytes, int from, int to) {
        ByteBuffer input = ByteBuffer.wrap(bytes, from, to - from);
        boolean isInvalid =
                UTF_8.newDecoder().decode(input, CharBuffer.allocate(to), true).isError();
        assertThat(Utf8.firstInvalid(bytes, from, to)).isEqualTo(isInvalid ? input.position() : -1);
    }

    @Test
    void findsTheFirstFaultInMixedText() {
        Random random = new Random(1);
        for (int round = 0; round < 20_000; round++) {
            StringBuilder text = new StringBuilder();
            int kinds = 1 + random.nextInt(CHARACTERS.length);
            random.ints(400, 0, kinds).forEach(kind -> text.appendCodePoint(CHARACTERS[kind]));
            byte[] bytes = text.toString().getBytes(UTF_8);
            for (int faults = random.nextInt(3); faults > 0; faults--) {
                bytes[random.nextInt(bytes.length)] = (byte) EDGES[random.nextInt(EDGES.length)];
            }
            assertAgreesWithJdk(bytes, random.nextInt(2), bytes.length - random.nextInt(2));
        }
    }

    @Test
    void judgesEachStartOfACharacterAcrossTheEndsOfWordsAndBlocks() {
        byte[] clean = ("é" + "a".repeat(2100)).getBytes(UTF_8);
        for (int at : new int[] {5, 6, 7, 8, 2044, 2045, 2046, 2047, 2048, 2096, 2097}) {
            for (int lead : EDGES) {
                for (int second : EDGES) {
                    for (int continuations = 0; continuations <= 3; continuations++) {
                        byte[] bytes = clean.clone();
                        bytes[at] = (byte) lead;
                        bytes[at + 1] = (byte) second;
                        Arrays.fill(bytes, at + 2, at + 2 + continuations, (byte) 0x80);
                        assertAgreesWithJdk(bytes, 0, bytes.length);
                    }
                }
            }
        }
    }
}
