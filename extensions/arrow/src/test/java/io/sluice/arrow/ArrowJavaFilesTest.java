package io.sluice.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Block;
import io.sluice.data.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ViewVarCharVector;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.dictionary.DictionaryEncoder;
import org.apache.arrow.vector.dictionary.DictionaryProvider;
import org.apache.arrow.vector.ipc.ArrowFileReader;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.apache.arrow.vector.types.MetadataVersion;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Sluice's own IPC reader and writer, with Arrow Java on the other side. */
class ArrowJavaFilesTest {
    private final BufferAllocator allocator = new RootAllocator();

    @AfterEach
    void leaksNothing() {
        allocator.close();
    }

    private static Pipeline everyType(int rows) {
        Block block = new RandomBlocks(rows).block(rows);
        return Sluice.fromSource(new ArrowBridgeTest.OneBlock(block));
    }

    private static List<String> rowsOf(Pipeline pipeline) {
        return pipeline.stream().map(Row::toString).toList();
    }

    private static ArrowWriter writerOf(
            VectorSchemaRoot root,
            DictionaryProvider dictionaries,
            OutputStream out,
            boolean isFile,
            CodecType codec,
            IpcOption option) {
        WritableByteChannel channel = Channels.newChannel(out);
        if (codec == CodecType.NO_COMPRESSION) {
            return isFile
                    ? new ArrowFileWriter(root, dictionaries, channel, option)
                    : new ArrowStreamWriter(root, dictionaries, channel, option);
        }
        return isFile
                ? new ArrowFileWriter(
                        root, dictionaries, channel, Map.of(), option, CommonsCompressionFactory.INSTANCE, codec)
                : new ArrowStreamWriter(root, dictionaries, channel, option, CommonsCompressionFactory.INSTANCE, codec);
    }

    @ParameterizedTest
    @CsvSource({
        "true, NO_COMPRESSION, false",
        "false, NO_COMPRESSION, true",
        "true, NO_COMPRESSION, true",
        "false, ZSTD, false",
        "true, LZ4_FRAME, false"
    })
    void readsEveryTypeAsArrowJavaWroteIt(boolean isFile, CodecType codec, boolean isLegacy) throws IOException {
        Pipeline table = everyType(20);
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        IpcOption option = isLegacy ? new IpcOption(true, MetadataVersion.V4) : IpcOption.DEFAULT;
        try (ArrowReader batches = ArrowBridge.toArrow(table, allocator);
                ArrowWriter writer = writerOf(batches.getVectorSchemaRoot(), batches, bytes, isFile, codec, option)) {
            // A batch without rows has buffers of no length, which Arrow Java fails to compress.
            if (codec == CodecType.NO_COMPRESSION) {
                writer.writeBatch();
            }
            while (batches.loadNextBatch()) {
                writer.writeBatch();
            }
        }

        Pipeline read = Sluice.read(bytes.toByteArray());
        assertThat(read.schema()).hasToString(table.schema().toString());
        assertThat(rowsOf(read)).isEqualTo(rowsOf(table));
    }

    @ParameterizedTest
    @CsvSource({"true, NO_COMPRESSION", "false, NO_COMPRESSION", "true, ZSTD", "false, LZ4_FRAME"})
    void readsItsDictionariesAndViews(boolean isFile, CodecType codec) throws IOException {
        List<String> words = List.of("né", "", "more than a view holds by itself");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (VarCharVector plain = new VarCharVector("coded", allocator);
                ViewVarCharVector views = new ViewVarCharVector("viewed", allocator);
                VarCharVector entries = new VarCharVector("entries", allocator)) {
            views.allocateNew(64, 4);
            for (int row = 0; row < words.size(); row++) {
                plain.setSafe(row, words.get(row).getBytes(UTF_8));
                views.setSafe(row, words.get(row).getBytes(UTF_8));
                entries.setSafe(row, words.get(words.size() - 1 - row).getBytes(UTF_8));
            }
            plain.setValueCount(4);
            views.setValueCount(4);
            entries.setValueCount(3);
            Dictionary dictionary = new Dictionary(entries, new DictionaryEncoding(7, false, null));
            try (VectorSchemaRoot root =
                            VectorSchemaRoot.of((FieldVector) DictionaryEncoder.encode(plain, dictionary), views);
                    ArrowWriter writer = writerOf(
                            root,
                            new DictionaryProvider.MapDictionaryProvider(dictionary),
                            bytes,
                            isFile,
                            codec,
                            IpcOption.DEFAULT)) {
                writer.writeBatch();
            }
        }

        for (String column : List.of("coded", "viewed")) {
            assertThat(Sluice.read(bytes.toByteArray()).stream().map(row -> row.get(column)))
                    .containsExactly(words.get(0), words.get(1), words.get(2), null);
        }
    }

    @ParameterizedTest
    @CsvSource({"a.arrow, none", "a.feather, lz4", "a.arrows, zstd"})
    void arrowJavaReadsEveryTypeAsSluiceWroteIt(String name, String codec, @TempDir Path dir) throws IOException {
        Path file = dir.resolve(name);
        Pipeline table = everyType(20);
        table.write(file, Setting.of("compression", codec));

        try (ArrowReader reader = name.endsWith("s")
                ? new ArrowStreamReader(Files.newInputStream(file), allocator, CommonsCompressionFactory.INSTANCE)
                : new ArrowFileReader(FileChannel.open(file), allocator, CommonsCompressionFactory.INSTANCE)) {
            assertThat(rowsOf(ArrowBridge.fromArrow(reader))).isEqualTo(rowsOf(table));
        }
    }
}
