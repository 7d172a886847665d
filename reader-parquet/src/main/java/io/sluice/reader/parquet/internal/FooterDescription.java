package io.sluice.reader.parquet.internal;

import static java.util.Objects.requireNonNullElse;

import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.Amounts;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.SchemaVersion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.converter.ParquetMetadataConverter;
import shaded.sluice.parquet.hadoop.metadata.ColumnChunkMetaData;
import shaded.sluice.parquet.hadoop.metadata.ColumnPath;
import shaded.sluice.parquet.schema.PrimitiveType;
import shaded.sluice.parquet.schema.Type.Repetition;

/** Describes a file by its footer, in parquet-hadoop's model of the metadata. */
final class FooterDescription {
    private final ParquetMetadataConverter converter = new ParquetMetadataConverter();
    private final Footer footer;
    private final String createdBy;

    /** A chunk whose metadata is not encrypted, or whose key is at hand. */
    private record Chunk(int column, ColumnChunk stored, ColumnChunkMetaData metadata) {}

    private FooterDescription(Footer footer) {
        this.footer = footer;
        createdBy = requireNonNullElse(footer.outline().getCreated_by(), "");
    }

    static Description of(Input input, FileKeys keys, Limits limits) {
        try (RandomAccess file = input.openRandom()) {
            return new FooterDescription(keys.footerOf(input, file, limits)).describe(input, file.size());
        } catch (IOException e) {
            throw new StorageException(input.name(), e);
        } catch (DataException e) {
            throw e.at(input.name());
        }
    }

    private Description describe(Input input, long size) {
        List<Description> groups = new ArrayList<>();
        Map<Integer, List<Chunk>> byColumn = new TreeMap<>();
        for (RowGroup group : footer.rowGroups()) {
            List<Chunk> chunks = chunksOf(group);
            chunks.forEach(chunk -> byColumn.computeIfAbsent(chunk.column(), unused -> new ArrayList<>())
                    .add(chunk));
            Description.Builder node =
                    Description.builder().count("row_group", groups.size()).count("rows", group.getNum_rows());
            groups.add(withSizes(node, chunks)
                    .children(
                            "columns",
                            chunks.stream()
                                    .map(FooterDescription::describeChunk)
                                    .toList())
                    .build());
        }
        return Description.builder()
                .title(input.name() + ": " + Amounts.count(footer.rowCount(), "row") + " in "
                        + Amounts.count(groups.size(), "row group") + ", " + Amounts.bytes(size)
                        + (createdBy.isEmpty() ? "" : ", written by " + createdBy))
                .text("file", input.location())
                .size("bytes", size)
                .count("rows", footer.rowCount())
                .text("created_by", createdBy)
                .count("schema_version", SchemaVersion.in(footer.keyValues()))
                .children("row_groups", groups)
                .children(
                        "columns",
                        byColumn.values().stream()
                                .map(FooterDescription::describeColumn)
                                .toList())
                .pairs("footer_keys", footer.keyValues())
                .build();
    }

    /** Chunk by chunk, since the library refuses a whole footer for one annotation that does not fit its type. */
    private List<Chunk> chunksOf(RowGroup group) {
        List<Chunk> chunks = new ArrayList<>();
        for (int column = 0; column < group.getColumnsSize(); column++) {
            ColumnChunk chunk = group.getColumns().get(column);
            if (chunk.isSetMeta_data()) {
                chunks.add(new Chunk(column, chunk, convert(chunk.getMeta_data())));
            }
        }
        return chunks;
    }

    private ColumnChunkMetaData convert(ColumnMetaData stored) {
        stored.getEncodings().removeIf(Objects::isNull);
        // These are not shown, and would need JTS and fastutil.
        stored.unsetSize_statistics();
        stored.unsetGeospatial_statistics();
        // Bounds mean nothing without the annotation, and are values besides.
        if (stored.isSetStatistics()) {
            stored.getStatistics()
                    .setMin((byte[]) null)
                    .setMax((byte[]) null)
                    .setMin_value((byte[]) null)
                    .setMax_value((byte[]) null);
        }
        try {
            return converter.buildColumnChunkMetaData(
                    stored,
                    ColumnPath.get(stored.getPath_in_schema().toArray(String[]::new)),
                    new PrimitiveType(Repetition.OPTIONAL, converter.getPrimitive(stored.getType()), "leaf"),
                    createdBy);
        } catch (RuntimeException e) {
            throw new DataException(
                    "the metadata of a column makes no sense; the file is corrupt, so fetch or write it again", e);
        }
    }

    private static Description describeChunk(Chunk chunk) {
        ColumnChunkMetaData metadata = chunk.metadata();
        Description.Builder node = Description.builder()
                .text("path", metadata.getPath().toDotString())
                .text("type", chunk.stored().getMeta_data().getType().name())
                .text("codec", metadata.getCodec().name())
                .texts("encodings", encodingsOf(List.of(chunk)))
                .count("values", metadata.getValueCount());
        if (metadata.getStatistics().isNumNullsSet()) {
            node.count("nulls", metadata.getStatistics().getNumNulls());
        }
        return withSizes(node, List.of(chunk))
                .texts("features", featuresOf(List.of(chunk)))
                .build();
    }

    private static Description describeColumn(List<Chunk> chunks) {
        Description.Builder node = Description.builder()
                .text("column", chunks.get(0).metadata().getPath().toDotString())
                .text("type", chunks.get(0).stored().getMeta_data().getType().name())
                .texts(
                        "codec",
                        chunks.stream()
                                .map(chunk -> chunk.metadata().getCodec().name())
                                .distinct()
                                .toList());
        return withSizes(node, chunks)
                .texts("encodings", encodingsOf(chunks))
                .texts("features", featuresOf(chunks))
                .build();
    }

    private static Description.Builder withSizes(Description.Builder node, List<Chunk> chunks) {
        return node.size(
                        "compressed_bytes",
                        chunks.stream()
                                .mapToLong(chunk -> chunk.metadata().getTotalSize())
                                .sum())
                .size(
                        "uncompressed_bytes",
                        chunks.stream()
                                .mapToLong(chunk -> chunk.metadata().getTotalUncompressedSize())
                                .sum());
    }

    private static List<String> encodingsOf(List<Chunk> chunks) {
        return chunks.stream()
                .flatMap(chunk -> chunk.metadata().getEncodings().stream())
                .map(String::valueOf)
                .distinct()
                .sorted()
                .toList();
    }

    private static List<String> featuresOf(List<Chunk> chunks) {
        List<String> features = new ArrayList<>();
        if (chunks.stream().anyMatch(chunk -> chunk.stored().isSetColumn_index_offset())) {
            features.add("page index");
        }
        if (chunks.stream().anyMatch(chunk -> chunk.stored().getMeta_data().isSetBloom_filter_offset())) {
            features.add("bloom filter");
        }
        if (chunks.stream().anyMatch(chunk -> chunk.stored().isSetCrypto_metadata())) {
            features.add("encrypted");
        }
        return features;
    }
}
