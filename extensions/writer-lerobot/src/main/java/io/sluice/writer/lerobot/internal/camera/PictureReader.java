package io.sluice.writer.lerobot.internal.camera;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.episodes.Footage;
import io.sluice.episodes.PacketCodec;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.PictureDecoder;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the cells of one episode into pictures, in order. It holds native memory until it is closed. */
final class PictureReader implements AutoCloseable {
    private final @Nullable PacketCodec codec;
    private final boolean isPrompt;
    private @Nullable PictureDecoder decoder;
    private long cells;
    private long decoded;
    private long skipped;

    /**
     * @param codec that of the cells, if they are packets
     * @param isPrompt whether each picture is needed as soon as its cell is added
     */
    PictureReader(@Nullable PacketCodec codec, boolean isPrompt) {
        this.codec = codec;
        this.isPrompt = isPrompt;
    }

    /** The codec of an episode's first cells, or null if they are not packets. */
    static @Nullable PacketCodec codecOf(Column cells) {
        if (!Cells.areEncoded(cells)
                || PacketCodec.of(List.of(Cells.bytesOf(cells, 0))).isEmpty()) {
            return null;
        }
        return PacketCodec.of(IntStream.range(0, cells.size())
                        .mapToObj(row -> Cells.bytesOf(cells, row))
                        .toList())
                .orElse(null);
    }

    /** Looks at the picture in a cell that is not a packet. */
    static <T> T look(Column cells, int row, Function<Picture, T> look) {
        if (!Cells.areEncoded(cells)) {
            return look.apply(Cells.pixelsOf(cells, row));
        }
        List<T> seen = new ArrayList<>();
        try (PictureDecoder decoder = PictureDecoder.ofImages()) {
            decoder.add(Cells.bytesOf(cells, row), picture -> seen.add(look.apply(picture)));
        }
        return seen.get(0);
    }

    /** Hands over the pictures that are ready. A failure names the frame, counting those that were trimmed. */
    void add(Footage.Pictures footage, Consumer<Picture> pictures) {
        skipped += footage.skipped();
        Column column = footage.cells();
        for (int row = 0; row < column.size(); row++, cells++) {
            try {
                if (codec == null && row < footage.skipped()) {
                    decoded++;
                } else if (Cells.areEncoded(column)) {
                    decoder().add(Cells.bytesOf(column, row), picture -> pass(picture, pictures));
                } else {
                    pass(Cells.pixelsOf(column, row), pictures);
                }
            } catch (DataException e) {
                throw e.at("frame " + cells);
            }
        }
    }

    private void pass(Picture picture, Consumer<Picture> pictures) {
        if (decoded++ >= skipped) {
            pictures.accept(picture);
        }
    }

    private PictureDecoder decoder() {
        if (decoder == null && codec != null) {
            decoder = isPrompt ? PictureDecoder.ofPacketsInOrder(codec) : PictureDecoder.ofPackets(codec);
        } else if (decoder == null) {
            decoder = PictureDecoder.ofImages();
        }
        return decoder;
    }

    void finish(Consumer<Picture> pictures) {
        try {
            if (decoder != null) {
                decoder.finish(picture -> pass(picture, pictures));
            }
        } catch (DataException e) {
            throw e.at("frame " + decoded);
        }
    }

    @Override
    public void close() {
        if (decoder != null) {
            decoder.close();
        }
    }
}
