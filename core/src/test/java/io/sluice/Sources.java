package io.sluice;

import io.sluice.internal.datasets.ReadSpec;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ReadRequest;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.List;

final class Sources {
    private Sources() {}

    /** A value as another machine would get it. */
    static <T> T shipped(T value, Class<T> type) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
            out.writeObject(value);
        }
        try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()))) {
            return type.cast(in.readObject());
        } catch (ClassNotFoundException e) {
            throw new IOException(e);
        }
    }

    /** The request that a reader would get, for making a source by hand. */
    static ReadRequest request(Object input, Setting... settings) {
        return ReadSpec.of("lines", List.of(input), List.of(settings)).open(warning -> {});
    }

    /** The pieces that a scheduler would get, in order. */
    static List<BlockStream> pieces(BlockStream stream) throws IOException {
        List<BlockStream> pieces = new ArrayList<>();
        for (BlockStream piece = stream.trySplit(); piece != null; piece = stream.trySplit()) {
            pieces.add(piece);
        }
        return pieces;
    }
}
