package io.sluice.support.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.codec.Codec;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.MessageHeader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IpcStreamsTest {
    private static final Schema SCHEMA = Schema.of(
                    new Field("id", Type.fixedBinary(2), false, Map.of(SchemaWriter.EXTENSION_NAME, "acme.id")),
                    Field.of("points", Type.list(Type.fixedList(Type.FLOAT32, 2))))
            .withMetadata(Map.of("entity", "/world"));
    private static final Block BLOCK = Block.of(
            SCHEMA,
            Column.of(SCHEMA.field(0).type(), List.of(new byte[] {1, 2}, new byte[] {3, 4})),
            Column.of(SCHEMA.field(1).type(), Arrays.asList(null, List.of(List.of(0.5f, 1f)))));

    private static Block decode(byte[] stream) {
        return IpcStreams.decode(stream, Projection.ALL, Limits.DEFAULT);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aBlockComesBackWithItsMetadata(int from) {
        Block slice = BLOCK.slice(from, 2);

        Block decoded = decode(IpcStreams.encode(slice.schema(), List.of(slice)));

        assertThat(decoded.schema()).isEqualTo(SCHEMA);
        assertThat(IntStream.range(0, decoded.rowCount()).mapToObj(decoded::row))
                .isEqualTo(IntStream.range(0, slice.rowCount())
                        .mapToObj(slice::row)
                        .toList());
    }

    @Test
    void aSecondBatchIsRefused() {
        byte[] one = IpcStreams.encode(BLOCK.schema(), List.of(BLOCK));

        assertThatThrownBy(() -> decode(Bytes.concat(one, one))).hasMessageContaining("more than the one");
    }

    @Test
    void bigEndianIsRefused() {
        MessageBuilder message = new MessageBuilder();
        int schema = org.apache.arrow.flatbuf.Schema.createSchema(message.buffer, Endianness.Big, 0, 0, 0);

        assertThatThrownBy(() -> decode(message.finish(MessageHeader.Schema, schema, 0)))
                .hasMessageContaining("big-endian");
    }

    @Test
    void aBufferMarkedAsUncompressedIsTakenAsItIs() throws IOException {
        Schema schema = Schema.of(Field.of("b", Type.fixedBinary(5)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        IpcWriter writer = new IpcWriter(schema, out, new IpcWriter.Form(false, Codec.LZ4_FRAME, 0), Workers.inline());
        writer.add(Block.of(schema, Column.wrap(Type.fixedBinary(5), 1, new byte[5])));
        writer.endBatch();
        writer.finish();
        byte[] stream = out.toByteArray();
        int frame = Bytes.indexOf(stream, new byte[] {0x04, 0x22, 0x4D, 0x18});
        LittleEndian.putLong(stream, frame - Long.BYTES, BatchBody.UNCOMPRESSED);
        System.arraycopy("plain".getBytes(UTF_8), 0, stream, frame, 5);

        assertThat(decode(stream).column(0).get(0)).isEqualTo("plain".getBytes(UTF_8));
    }
}
