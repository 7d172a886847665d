package io.sluice.fuzz;

import io.sluice.episodes.PacketCodec;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the pictures in a video codec's packets. */
final class Packets {
    private Packets() {}

    /** Each codec gets each packet, since a stream is known by its start alone. */
    static void split(Parts parts) {
        List<byte[]> packets =
                IntStream.range(0, parts.size()).mapToObj(parts::bytes).toList();
        PacketCodec.of(packets).ifPresent(codec -> checkEnds(codec, parts.bytes(0)));
        for (PacketCodec codec : PacketCodec.values()) {
            packets.forEach(packet -> checkEnds(codec, packet));
        }
    }

    private static void checkEnds(PacketCodec codec, byte[] packet) {
        int start = 0;
        for (int end : codec.pictureEnds(packet)) {
            if (end <= start || end > packet.length) {
                throw new AssertionError("a picture is empty, or lies outside its packet");
            }
            start = end;
        }
    }
}
