package io.sluice.reader.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.Pipeline;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.Util;

/** Files from parquet-java's own writer, with small pages and row groups. */
final class Fixtures {
    private Fixtures() {}

    @CanIgnoreReturnValue
    static Path write(Path file, String fields, int rows, BiConsumer<Group, Integer> fill) throws IOException {
        return write(file, fields, rows, fill, builder -> builder);
    }

    @CanIgnoreReturnValue
    static Path write(
            Path file,
            String fields,
            int rows,
            BiConsumer<Group, Integer> fill,
            UnaryOperator<ExampleParquetWriter.Builder> tune)
            throws IOException {
        MessageType schema = MessageTypeParser.parseMessageType("message m {" + fields + "}");
        ExampleParquetWriter.Builder builder = ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withPageRowCountLimit(50)
                .withMinRowCountForPageSizeCheck(10)
                .withRowGroupRowCountLimit(400)
                .withDictionaryPageSize(600)
                .withStatisticsTruncateLength(4)
                .withColumnIndexTruncateLength(4);
        try (ParquetWriter<Group> writer = tune.apply(builder).build()) {
            for (int row = 0; row < rows; row++) {
                Group group = new SimpleGroup(schema);
                fill.accept(group, row);
                writer.write(group);
            }
        }
        return file;
    }

    /** A file that src/test/python/make_fixtures.py wrote. */
    static Path stored(String name) {
        return Path.of("src/test/resources", name + ".parquet");
    }

    /** Rewrites a file's footer. */
    static void editFooter(Path file, Consumer<FileMetaData> edit) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        int length = LittleEndian.getInt(bytes, bytes.length - 8);
        int start = bytes.length - 8 - length;
        FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(bytes, start, length));
        edit.accept(footer);
        Files.write(file, Bytes.concat(Arrays.copyOf(bytes, start), Footer.encode(footer)));
    }

    static List<String> rows(Pipeline pipeline) {
        return pipeline.materialize().stream()
                .map(row -> row.toString().replace('"', '\''))
                .toList();
    }

    /** Changes the first place where some text is stored. */
    static void damage(Path file, String text) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[new String(bytes, ISO_8859_1).indexOf(text)] ^= 1;
        Files.write(file, bytes);
    }
}
