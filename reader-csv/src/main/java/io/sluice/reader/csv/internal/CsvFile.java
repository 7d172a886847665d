package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.spi.Input;
import io.sluice.support.bytes.UniqueNames;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.Cells;
import io.sluice.support.text.LocalNumbers;
import io.sluice.support.text.TextChunks;
import io.sluice.support.text.TextFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An opened file: its dialect, its columns, and where its rows start. Its chunks share it. */
final class CsvFile {
    private static final int CHUNK_BYTES = 1 << 20;
    private static final int CHUNK_BYTES_PER_COLUMN = 2 << 10;
    private static final int LARGEST_CHUNK = 8 << 20;

    final CsvSettings settings;
    final byte delimiter;
    final Quoting quoting;
    final FileConventions conventions;
    final boolean hasComments;
    final boolean isLoneSignComment;
    final boolean opensCodeBlock;
    final List<String> warnings;
    final List<String> names;

    /** The columns from here on have no name, and count only if they hold something. */
    final int namedWidth;

    /** More cells than the header has are allowed if every row ends in a delimiter, as long as they are empty. */
    final int allowedWidth;

    /** The columns whose quoted cells are text, whatever they look like. */
    final BitSet quotedText;

    /** The cells of finished chunks, to be used again. */
    final Queue<Cells[]> spareCells = new ConcurrentLinkedQueue<>();

    private final TextFile text;
    private final long firstRecord;

    private CsvFile(TextFile text, CsvSettings settings, Sniffer.Finding finding) {
        this.text = text;
        this.settings = settings;
        Preview preview = finding.preview();
        Dialect dialect = preview.dialect;
        delimiter = dialect.delimiter();
        Dialect standard = new Dialect(delimiter, settings.quoteByte(), dialect.lineEnd(), dialect.spacing(), false);
        quoting = new Quoting(text, finding.offset() + preview.tableStart(), standard, settings);
        hasComments = preview.hasComments();
        isLoneSignComment = preview.isLoneSignComment;
        opensCodeBlock = preview.opensCodeBlock();
        warnings = new ArrayList<>(finding.warnings());
        firstRecord = finding.offset() + preview.rowsStart();
        settings.limits().checkColumns(preview.width());
        Line header = preview.header().orElse(null);
        int rowNames = preview.hasRowNames() ? 1 : 0;
        names = header != null
                ? namesOf(header, rowNames, dialect)
                : IntStream.range(0, preview.width())
                        .mapToObj(index -> "c" + index)
                        .toList();
        int width = names.size();
        namedWidth = header != null ? rowNames + header.usedWidth() : width;
        List<Line> rows = preview.rows();
        quotedText = header == null || rowNames > 0 ? new BitSet() : quotedTextOf(header, rows);
        boolean endInDelimiters =
                !rows.isEmpty() && rows.stream().allMatch(row -> row.width() == width + 1 && row.usedWidth() <= width);
        allowedWidth = width + (endInDelimiters ? 1 : 0);
        boolean hasSemicolons = delimiter == ';';
        boolean showsDecimalCommas = !hasSemicolons
                && rows.stream().flatMap(row -> row.cells().stream()).anyMatch(LocalNumbers::hasDecimalComma);
        conventions = new FileConventions(this, settings.conventions(width == 1), hasSemicolons, showsDecimalCommas);
    }

    static CsvFile open(Input input, CsvSettings settings) throws IOException {
        TextFile text = settings.open(input);
        return new CsvFile(text, settings, new Sniffer(text, settings).sniff());
    }

    private List<String> namesOf(Line header, int rowNames, Dialect dialect) {
        if (header.hasFlaw()) {
            throw new DataException("the header has a quote that is not closed properly; close it, or set quote=none");
        }
        List<String> given = new ArrayList<>(Collections.nCopies(rowNames, "c0"));
        for (String cell : header.cells()) {
            boolean hasSign = given.isEmpty() && header.startsWithHash() && dialect.spacing() == Dialect.Spacing.RUNS;
            String name = new String(cell.substring(hasSign ? 1 : 0).getBytes(ISO_8859_1), UTF_8)
                    .replaceAll("^[\\s\\h\\x{FEFF}]++|[\\s\\h]++$", "");
            given.add(name.isEmpty() ? "c" + given.size() : name);
        }
        List<String> unique = UniqueNames.of(given);
        if (!unique.equals(given)) {
            warnings.add("the header repeats a name, so the repeats were numbered, as in name_2");
        }
        return unique;
    }

    /** Writers that quote numbers quote all names or none. One that singles out a column, as in {@code id,"zip"}, means text. */
    private static BitSet quotedTextOf(Line header, List<Line> rows) {
        BitSet columns = new BitSet();
        boolean hasBareName = IntStream.range(0, header.width())
                .anyMatch(column -> !header.quoted().get(column)
                        && CellKind.of(header.cell(column)) == CellKind.WORD
                        && !header.cell(column).contains("\""));
        if (hasBareName) {
            header.quoted().stream()
                    .filter(column -> Stream.concat(Stream.of(header), rows.stream())
                            .anyMatch(line -> line.quoted().get(column)
                                    && CellKind.isOneWord(line.cells().get(column))))
                    .forEach(columns::set);
        }
        return columns;
    }

    String location() {
        return text.input().location();
    }

    TextChunks.Records layout() {
        int chunkBytes = Math.min(LARGEST_CHUNK, Math.max(CHUNK_BYTES, names.size() * CHUNK_BYTES_PER_COLUMN));
        return new TextChunks.Records(text, firstRecord, quoting, chunkBytes, settings.limits());
    }
}
