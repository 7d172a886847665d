package io.sluice.reader.csv.internal;

import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.InferringFormat;
import io.sluice.spi.Input;
import io.sluice.spi.Shape;
import io.sluice.support.text.TextChunks;
import java.io.IOException;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one CSV file at a time. */
record CsvFormat(CsvSettings settings) implements InferringFormat {
    @Override
    public Shape emptyShape() {
        return new CsvShape(settings, Map.of(), false);
    }

    @Override
    public Shape sample(Input input) throws IOException {
        CsvFile file = CsvFile.open(input, settings);
        return TextChunks.sample(file.layout(), emptyShape(), chunk -> new CsvChunk(file, chunk, null));
    }

    @Override
    public BlockStream survey(FilePart part) throws IOException {
        return open(part, null);
    }

    @Override
    public BlockStream read(FilePart part, Shape shape) throws IOException {
        return open(part, (CsvShape) shape);
    }

    private BlockStream open(FilePart part, @Nullable CsvShape shape) throws IOException {
        CsvFile file = CsvFile.open(part.file(), settings);
        return new TextChunks(file.layout(), part, chunk -> new CsvChunk(file, chunk, shape));
    }

    @Override
    public boolean isSplittable(Input input) throws IOException {
        return input.isSeekable() && settings.open(input).isSeekable();
    }
}
