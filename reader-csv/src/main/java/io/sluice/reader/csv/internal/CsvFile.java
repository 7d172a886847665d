package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.support.bytes.UniqueNames;
import io.sluice.support.bytes.Utf8;
import io.sluice.support.text.Cells;
import io.sluice.support.text.TextChunks;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;

/** An opened file: its dialect, its columns, and where its rows start. Its chunks share it. */
final class CsvFile {
    static final String BAD_BYTES =
            "it holds bytes that are not UTF-8; set encoding if the whole file has another, or mend the line";

    private static final int CHUNK_BYTES = 1 << 20;
    private static final int CHUNK_BYTES_PER_COLUMN = 2 << 10;
    private static final int LARGEST_CHUNK = 8 << 20;

    final CsvSettings settings;
    final Dialect dialect;
    final LegacyEncoding legacy;
    final List<String> warnings;
    final List<String> names;

    /** The columns from here on have no name, and count only if they hold something. */
    final int namedWidth;

    /** More cells than the header has are allowed if every row ends in a delimiter, as long as they are empty. */
    final int allowedWidth;

    /** The cells of finished chunks, to be used again. */
    final Queue<Cells[]> spareCells = new ConcurrentLinkedQueue<>();

    private final TextFile text;
    private final long firstRecord;

    private CsvFile(TextFile text, CsvSettings settings, Sniffer.Finding finding) throws IOException {
        this.text = text;
        this.settings = settings;
        Preview preview = finding.preview();
        dialect = preview.dialect;
        legacy = new LegacyEncoding(text, settings.encoding() != null);
        warnings = new ArrayList<>(finding.warnings());
        Preview.Line header = preview.header().orElse(new Preview.Line(List.of(), preview.headerStart(), false));
        List<Preview.Line> rows = preview.rows();
        settings.limits().checkColumns(header.width());
        if (settings.hasHeader()) {
            names = namesOf(header);
            namedWidth = header.usedWidth();
            firstRecord = finding.offset() + header.end();
        } else {
            names = IntStream.range(0, header.width())
                    .mapToObj(index -> "c" + index)
                    .toList();
            namedWidth = header.width();
            firstRecord = finding.offset() + preview.headerStart();
        }
        boolean endInDelimiters = !rows.isEmpty()
                && rows.stream()
                        .allMatch(row -> row.width() == header.width() + 1 && row.usedWidth() <= header.width());
        allowedWidth = header.width() + (endInDelimiters ? 1 : 0);
    }

    static CsvFile open(Input input, CsvSettings settings) throws IOException {
        TextFile text = settings.open(input);
        return new CsvFile(text, settings, new Sniffer(text, settings).sniff());
    }

    private List<String> namesOf(Preview.Line header) throws IOException {
        if (header.hasFlaw()) {
            throw new DataException("the header has a quote that is not closed properly; close it, or set quote=none");
        }
        List<String> given = new ArrayList<>();
        for (String cell : header.cells()) {
            String name = decode(cell.getBytes(ISO_8859_1)).replaceAll("^[\\s\\h\\x{FEFF}]++|[\\s\\h]++$", "");
            given.add(name.isEmpty() ? "c" + given.size() : name);
        }
        List<String> unique = UniqueNames.of(given);
        if (!unique.equals(given)) {
            warnings.add("the header repeats a name, so the repeats were numbered, as in name_2");
        }
        return unique;
    }

    private String decode(byte[] name) throws IOException {
        if (Utf8.firstInvalid(name, 0, name.length) < 0) {
            return new String(name, UTF_8);
        }
        if (!legacy.applies()) {
            throw new DataException(BAD_BYTES).at("the header");
        }
        warnings.add(LegacyEncoding.WARNING);
        return new String(name, LegacyEncoding.CHARSET);
    }

    String location() {
        return text.input().location();
    }

    boolean favoursComma() {
        return dialect.delimiter() == ';';
    }

    TextChunks.Layout layout() {
        int chunkBytes = Math.min(LARGEST_CHUNK, Math.max(CHUNK_BYTES, names.size() * CHUNK_BYTES_PER_COLUMN));
        return new TextChunks.Layout(text, firstRecord, dialect, chunkBytes, settings.limits());
    }
}
