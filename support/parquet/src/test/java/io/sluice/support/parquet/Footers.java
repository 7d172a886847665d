package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.Encoding;
import shaded.sluice.parquet.format.FieldRepetitionType;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.Statistics;
import shaded.sluice.parquet.format.Type;

/** Small footers, and files that are nothing else. */
final class Footers {
    private Footers() {}

    /** One row group of two rows, in the columns {@code open} and {@code secret}. */
    static FileMetaData twoColumns() {
        List<SchemaElement> elements = new ArrayList<>(List.of(new SchemaElement("schema").setNum_children(2)));
        List<ColumnChunk> chunks = new ArrayList<>();
        for (String name : List.of("open", "secret")) {
            elements.add(
                    new SchemaElement(name).setType(Type.BYTE_ARRAY).setRepetition_type(FieldRepetitionType.REQUIRED));
            byte[] bound = ("bound of " + name).getBytes(UTF_8);
            chunks.add(new ColumnChunk(0)
                    .setMeta_data(new ColumnMetaData(
                                    Type.BYTE_ARRAY,
                                    List.of(Encoding.PLAIN),
                                    List.of(name),
                                    CompressionCodec.ZSTD,
                                    2,
                                    30,
                                    20,
                                    4)
                            .setStatistics(new Statistics().setMin_value(bound).setMax_value(bound))));
        }
        return new FileMetaData(1, elements, 2, List.of(new RowGroup(chunks, 60, 2)));
    }

    static RandomAccess fileOf(byte[] bytes) {
        return new RandomAccess() {
            @Override
            public long size() {
                return bytes.length;
            }

            @Override
            public void read(long position, byte[] target, int offset, int length) {
                System.arraycopy(bytes, (int) position, target, offset, length);
            }

            @Override
            public void close() {}
        };
    }

    static Footer read(byte[] tail, DecryptionProperties keys) throws IOException {
        return Footer.read(fileOf(Bytes.concat(Footer.magic(), tail)), Limits.DEFAULT, keys);
    }
}
