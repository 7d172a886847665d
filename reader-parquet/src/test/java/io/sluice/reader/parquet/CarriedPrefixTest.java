package io.sluice.reader.parquet;

import static io.sluice.reader.parquet.Fixtures.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Bytes;
import io.sluice.Sluice;
import io.sluice.support.parquet.Footer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.CompressionCodec;
import shaded.sluice.parquet.format.ConvertedType;
import shaded.sluice.parquet.format.DataPageHeader;
import shaded.sluice.parquet.format.Encoding;
import shaded.sluice.parquet.format.FieldRepetitionType;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.PageHeader;
import shaded.sluice.parquet.format.PageType;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.SchemaElement;
import shaded.sluice.parquet.format.Type;
import shaded.sluice.parquet.format.Util;

/** PARQUET-246: before 1.8, parquet-mr did not forget the last value of a DELTA_BYTE_ARRAY page. */
class CarriedPrefixTest {
    @TempDir
    Path dir;

    /** Two pages of one value each: "carried", and its first five bytes with an "s". */
    private Path file(String writer) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(Footer.magic());
        for (byte[] page : List.of(page(0, "carried"), page(5, "s"))) {
            Util.writePageHeader(
                    new PageHeader(PageType.DATA_PAGE, page.length, page.length)
                            .setData_page_header(
                                    new DataPageHeader(1, Encoding.DELTA_BYTE_ARRAY, Encoding.RLE, Encoding.RLE)),
                    out);
            out.write(page);
        }
        int size = out.size() - 4;
        ColumnChunk chunk = new ColumnChunk(4)
                .setMeta_data(new ColumnMetaData(
                        Type.BYTE_ARRAY,
                        List.of(Encoding.DELTA_BYTE_ARRAY),
                        List.of("s"),
                        CompressionCodec.UNCOMPRESSED,
                        2,
                        size,
                        size,
                        4));
        List<SchemaElement> schema = List.of(
                new SchemaElement("m").setNum_children(1),
                new SchemaElement("s")
                        .setType(Type.BYTE_ARRAY)
                        .setRepetition_type(FieldRepetitionType.REQUIRED)
                        .setConverted_type(ConvertedType.UTF8));
        out.write(Footer.encode(
                new FileMetaData(1, schema, 2, List.of(new RowGroup(List.of(chunk), size, 2))).setCreated_by(writer)));
        return Files.write(dir.resolve("a.parquet"), out.toByteArray());
    }

    private static byte[] page(int prefix, String suffix) {
        return Bytes.concat(oneNumber(prefix), oneNumber(suffix.length()), suffix.getBytes(UTF_8));
    }

    private static byte[] oneNumber(int value) {
        return new byte[] {(byte) 0x80, 1, 4, 1, (byte) (2 * value)};
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet-mr version 1.7.0 (build a)", "parquet-mr", ""})
    void anOldWritersPagesAreReadInTurn(String writer) throws IOException {
        assertThat(rows(Sluice.read(file(writer)))).containsExactly("{'s':'carried'}", "{'s':'carris'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"parquet-mr version 1.8.0 (build a)", "Polars"})
    void fromAnyOtherItIsDamage(String writer) throws IOException {
        Path file = file(writer);

        assertThatThrownBy(() -> Sluice.read(file).check()).hasMessageContaining("corrupt");
    }
}
