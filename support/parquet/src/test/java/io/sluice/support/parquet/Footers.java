package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;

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
