package io.sluice.ipc.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.Option;
import io.sluice.ReadOptions;
import io.sluice.Settings;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.ipc.ArrowIpcOptions;
import io.sluice.spi.AbstractReader;
import io.sluice.spi.Input;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Source;
import io.sluice.support.arrow.IpcSignature;
import io.sluice.support.arrow.ReadTerms;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads Arrow IPC files and streams. Their bytes tell which they are, since a name does not. */
public final class ArrowIpcReader extends AbstractReader {
    public ArrowIpcReader() {
        super("arrow", "Arrow IPC files and streams, and Feather", List.of(".arrow", ".feather", ".arrows", ".ipc"));
    }

    @Override
    public List<Option<?>> options() {
        return List.of(ArrowIpcOptions.ALLOW_MISSING_END, ArrowIpcOptions.ALL_NULLABLE);
    }

    @Override
    public Recognition recognizes(Input file) throws IOException {
        return switch (IpcSignature.of(file.head(IpcSignature.BYTES))) {
            case FILE, STREAM -> Recognition.YES;
            // Text may start with these letters, but has no zero byte after them.
            case FEATHER_V1 -> new String(file.head(64), ISO_8859_1).indexOf(0) < 0 ? Recognition.NO : Recognition.YES;
            case LEGACY_STREAM -> IpcFormat.startsWithSchema(file) ? Recognition.YES : Recognition.NO;
            case NONE -> Recognition.NO;
        };
    }

    @Override
    public Source open(ReadRequest request) {
        Settings settings = request.settings();
        Set<String> retyped = settings.find(ReadOptions.DTYPES).orElse(List.of()).stream()
                .filter(field -> field.type().kind() != Kind.NULL)
                .map(Field::name)
                .collect(Collectors.toUnmodifiableSet());
        ReadTerms terms = new ReadTerms(
                request.limits(),
                request.projection(),
                retyped,
                settings.get(ArrowIpcOptions.ALL_NULLABLE),
                settings.get(ArrowIpcOptions.ALLOW_MISSING_END),
                request.rowHint().isEmpty(),
                /* readsUnions= */ false);
        return Source.ofFiles(request, new IpcFormat(terms, request.rowHint().orElse(Long.MAX_VALUE)));
    }
}
