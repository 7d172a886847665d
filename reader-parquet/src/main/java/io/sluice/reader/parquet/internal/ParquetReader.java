package io.sluice.reader.parquet.internal;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.reader.parquet.ParquetReadOptions;
import io.sluice.spi.Description;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Reader;
import io.sluice.spi.Source;
import io.sluice.spi.SummaryReader;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Reads Parquet files. */
public final class ParquetReader implements Reader {
    @Override
    public String name() {
        return "parquet";
    }

    @Override
    public String description() {
        return "Apache Parquet files";
    }

    @Override
    public List<String> extensions() {
        return Footer.EXTENSIONS;
    }

    @Override
    public List<Option<?>> options() {
        return List.of(
                ParquetReadOptions.SPLIT_ROW_GROUPS,
                ParquetReadOptions.INT96_UNIT,
                ParquetReadOptions.INTERVAL_BYTES,
                ParquetReadOptions.SPARK_TIME_ZONE,
                ParquetReadOptions.RANGE_INDEX,
                ParquetReadOptions.REQUIRE_SCHEMA_VERSION,
                ParquetReadOptions.DECRYPTION_KEYS,
                ParquetReadOptions.EXPECTED_AAD_PREFIX,
                ParquetReadOptions.ALLOW_UNENCRYPTED);
    }

    @Override
    public boolean encrypts(Settings settings) {
        return settings.find(ParquetReadOptions.DECRYPTION_KEYS).isPresent();
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return Footer.startsWithMagic(file.head(4)) ? Recognition.YES : Recognition.NO;
    }

    @Override
    public Source open(ReadRequest request) throws IOException {
        FileKeys keys = FileKeys.of(request);
        Settings settings = request.settings();
        Set<String> asBinary = settings.find(ReadOptions.DTYPES).orElse(List.of()).stream()
                .filter(field -> field.type().kind() == Kind.BINARY)
                .map(Field::name)
                .collect(Collectors.toSet());
        return Source.ofFiles(
                request,
                new ParquetFormat(
                        request.projection(),
                        asBinary,
                        settings.get(ParquetReadOptions.INT96_UNIT),
                        settings.get(ParquetReadOptions.INTERVAL_BYTES),
                        settings.find(ParquetReadOptions.SPARK_TIME_ZONE).orElse(null),
                        RowLabels.of(request, keys),
                        request.files().size() > 1,
                        settings.get(ParquetReadOptions.SPLIT_ROW_GROUPS),
                        settings.find(ParquetReadOptions.REQUIRE_SCHEMA_VERSION).orElse(Long.MIN_VALUE),
                        request.rowHint().isPresent(),
                        request.limits(),
                        keys,
                        new ParquetFormat.Latest()));
    }

    @Override
    public void describe(ReadRequest request, Consumer<Description> trees) {
        FileKeys keys = FileKeys.of(request);
        request.files().forEach(file -> trees.accept(FooterDescription.of(file, keys, request.limits())));
    }

    @Override
    public Optional<SummaryReader> summaries(ReadRequest request) {
        return Optional.of(new ParquetSummaries(request.limits(), FileKeys.propertiesOf(request.settings())));
    }
}
