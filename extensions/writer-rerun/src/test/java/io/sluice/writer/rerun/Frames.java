package io.sluice.writer.rerun;

import com.google.protobuf.UnknownFieldSet;
import io.sluice.data.Block;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.support.arrow.IpcStreams;
import io.sluice.writer.rerun.internal.chunk.Lz4;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes a recording apart as Rerun would, with all that is only there for the viewer. */
final class Frames {
    private Frames() {}

    static List<Block> batchesIn(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file))
                .order(ByteOrder.LITTLE_ENDIAN)
                .position(12);
        List<Block> batches = new ArrayList<>();
        for (long kind = bytes.getLong(); kind != 0; kind = bytes.getLong()) {
            byte[] body = new byte[(int) bytes.getLong()];
            bytes.get(body);
            if (kind == 2) {
                batches.add(batchIn(UnknownFieldSet.parseFrom(body), 5, 3));
            }
        }
        return batches;
    }

    /** The footer's table of the recording's chunks. */
    static Block manifestIn(Path file) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
        int end = bytes.limit() - 32;
        UnknownFieldSet footer =
                UnknownFieldSet.parseFrom(Arrays.copyOfRange(bytes.array(), (int) bytes.getLong(end), end));
        return batchIn(UnknownFieldSet.parseFrom(bytesOf(UnknownFieldSet.parseFrom(bytesOf(footer, 1)), 4)), 2, 4);
    }

    private static byte[] bytesOf(UnknownFieldSet message, int field) {
        return message.getField(field).getLengthDelimitedList().get(0).toByteArray();
    }

    private static Block batchIn(UnknownFieldSet message, int payload, int size) {
        byte[] stream = Lz4.decompress(
                bytesOf(message, payload),
                message.getField(size).getVarintList().get(0).intValue());
        return IpcStreams.decode(stream, Projection.ALL, Limits.DEFAULT);
    }

    /** The first cell of each batch that has a component. */
    static List<Object> firstCells(Path file, String component) throws IOException {
        return batchesIn(file).stream()
                .filter(batch -> batch.schema().indexOf(component) >= 0)
                .map(batch -> batch.column(component).get(0))
                .toList();
    }
}
