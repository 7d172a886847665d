package io.sluice.reader.zarr.internal.codec;

import io.sluice.support.bytes.LittleEndian;
import java.util.Arrays;

/** Bob Jenkins's <a href="https://burtleburtle.net/bob/c/lookup3.c">lookup3</a>, the function {@code hashlittle}. */
final class Lookup3 {
    private static final int ROUND_BYTES = 12;
    private static final int[] MIX_TURNS = {4, 6, 8, 16, 19, 4};
    private static final int[] FINAL_TURNS = {14, 11, 25, 16, 4, 14, 24};

    private Lookup3() {}

    static int hash(byte[] bytes, int seed) {
        int[] state = new int[3];
        Arrays.fill(state, 0xDEADBEEF + bytes.length + seed);
        for (int at = 0; at < bytes.length; at += ROUND_BYTES) {
            if (bytes.length - at > ROUND_BYTES) {
                add(state, bytes, at);
                mix(state);
            } else {
                add(state, Arrays.copyOfRange(bytes, at, at + ROUND_BYTES), 0);
                finish(state);
            }
        }
        return state[2];
    }

    private static void add(int[] state, byte[] bytes, int at) {
        for (int word = 0; word < 3; word++) {
            state[word] += LittleEndian.getInt(bytes, at + word * Integer.BYTES);
        }
    }

    private static void mix(int[] state) {
        for (int step = 0; step < MIX_TURNS.length; step++) {
            int before = state[(step + 2) % 3];
            state[step % 3] = (state[step % 3] - before) ^ Integer.rotateLeft(before, MIX_TURNS[step]);
            state[(step + 2) % 3] += state[(step + 1) % 3];
        }
    }

    private static void finish(int[] state) {
        for (int step = 0; step < FINAL_TURNS.length; step++) {
            int before = state[(step + 1) % 3];
            state[(step + 2) % 3] = (state[(step + 2) % 3] ^ before) - Integer.rotateLeft(before, FINAL_TURNS[step]);
        }
    }
}
