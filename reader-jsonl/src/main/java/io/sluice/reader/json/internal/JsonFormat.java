package io.sluice.reader.json.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FilePart;
import io.sluice.spi.InferringFormat;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.Projection;
import io.sluice.spi.RawRecords;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Shape;
import io.sluice.support.text.Charsets;
import io.sluice.support.text.StatedText;
import io.sluice.support.text.TextChunks;
import io.sluice.support.text.TextFile;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one JSON or JSON Lines file at a time. */
record JsonFormat(
        Framing.Expectation expectation,
        @Nullable String encoding,
        Projection projection,
        Map<String, Type> statedTypes,
        Limits limits,
        @Nullable String recordColumn)
        implements InferringFormat {
    private static final int CHUNK_BYTES = 1 << 20;

    static JsonFormat of(ReadRequest request, Framing.Expectation expectation) {
        return new JsonFormat(
                expectation,
                Charsets.nameIn(request.settings()),
                request.projection(),
                StatedText.typesIn(request.settings()),
                request.limits(),
                request.settings().find(RawRecords.OPTION).orElse(null));
    }

    @Override
    public Shape emptyShape() {
        return new JsonShape(ValueShape.NONE, this);
    }

    @Override
    public Shape sample(Input input) throws IOException {
        TextChunks.Records layout = recordsOf(input);
        return TextChunks.sample(layout, emptyShape(), chunk -> new JsonChunk(this, layout, chunk, null));
    }

    @Override
    public BlockStream survey(FilePart part) throws IOException {
        return open(part, null);
    }

    @Override
    public BlockStream read(FilePart part, Shape shape) throws IOException {
        return open(part, (JsonShape) shape);
    }

    private BlockStream open(FilePart part, @Nullable JsonShape shape) throws IOException {
        TextChunks.Records layout = recordsOf(part.file());
        return new TextChunks(layout, part, chunk -> new JsonChunk(this, layout, chunk, shape));
    }

    private TextChunks.Records recordsOf(Input input) throws IOException {
        TextFile file = TextFile.open(input, encoding);
        try (InputStream in = new BufferedInputStream(file.openAt(file.start()), 512)) {
            long offset = file.start();
            int first = in.read();
            for (; first == ' ' || first == '\n' || first == '\r' || first == '\t'; first = in.read()) {
                offset++;
            }
            Framing framing = Framing.of(first, new String(in.readNBytes(Framing.LOOK), ISO_8859_1), expectation);
            long firstRecord = framing == Framing.LINES ? file.start() : framing == Framing.ARRAY ? offset + 1 : offset;
            return new TextChunks.Records(file, firstRecord, framing, CHUNK_BYTES, limits);
        }
    }

    @Override
    public boolean isSplittable(Input input) throws IOException {
        if (expectation == Framing.Expectation.DOCUMENT || !input.isSeekable()) {
            return false;
        }
        TextChunks.Records layout = recordsOf(input);
        return layout.ends() == Framing.LINES && layout.file().isSeekable();
    }
}
