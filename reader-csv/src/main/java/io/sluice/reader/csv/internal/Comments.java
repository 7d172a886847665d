package io.sluice.reader.csv.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.reader.csv.internal.FirstRow.Role;
import io.sluice.support.text.TextChunk;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Tells the {@code #} comments at the top of a file from a header or rows that start with {@code #}. */
final class Comments {
    private static final Pattern REMARK = Pattern.compile("#[ #!].*", Pattern.DOTALL);

    /** In "# of items" the sign is a word. */
    private static final Pattern MARK = Pattern.compile("^#++(?! of )[ \t]*+");

    private final TextChunk text;
    private final Dialect dialect;
    private final List<Line> lines;

    /** The first line that is neither blank nor starts with the sign, and the like of it from there on. */
    private final int body;

    private final List<Line> rows;
    private final int width;

    Comments(TextChunk text, Dialect dialect, List<Line> lines) {
        this.text = text;
        this.dialect = dialect;
        this.lines = lines;
        rows = lines.stream()
                .filter(line -> !line.isBlank() && !line.startsWithHash())
                .toList();
        body = rows.isEmpty() ? lines.size() : lines.indexOf(rows.get(0));
        width = Line.usualWidth(
                rows.isEmpty() ? lines.stream().filter(Line::startsWithHash).toList() : rows);
    }

    /** The index of the first line after the comments. */
    int end() {
        boolean hasRowsAbove =
                lines.subList(0, body).stream().anyMatch(line -> fits(line) && !isRemark(line) && line.values() > 0);
        if (!rows.isEmpty() && !hasRowsAbove && roleOf(body) == Role.NAMES) {
            return body;
        }
        int end = body;
        for (int index = body - 1; index >= 0; index--) {
            Line line = lines.get(index);
            if (line.isBlank()) {
                continue;
            }
            if (!fits(line) || (isRemark(line) && (line.values() == 0 || roleOf(index) != Role.DATA))) {
                break;
            }
            end = index;
            if (line.values() == 0 && body - index < Preview.MOST_RECORDS && roleOf(index) == Role.NAMES) {
                break;
            }
        }
        return end;
    }

    private boolean isRemark(Line line) {
        return REMARK.matcher(line.cells().get(0)).matches()
                || (line.filled() == 1 && width > 1)
                || (line.cell(0).equals("#") && (width == 1 || dialect.delimiter() == ' '));
    }

    /** A comment without its sign, if that leaves a name for each column. */
    Optional<Line> namesIn(Line comment) {
        String spelled = new String(text.data(), comment.start(), comment.end() - comment.start(), ISO_8859_1);
        byte[] bare = MARK.matcher(spelled).replaceFirst("").getBytes(ISO_8859_1);
        boolean isSetting = spelled.contains(": ") || spelled.contains("=");
        return Line.read(TextChunk.of(bare, 0, bare.length), true, dialect, 1).stream()
                .findFirst()
                .filter(names -> !isSetting && fits(names) && names.filled() == names.width() && !names.hasFlaw())
                .filter(names -> names.values() == 0 || FirstRow.roleOf(names, rows) == Role.NAMES);
    }

    private boolean fits(Line line) {
        return line.width() == width
                || (!rows.isEmpty()
                        && line.width() == width - 1
                        && rows.stream().allMatch(row -> row.usedWidth() < width));
    }

    /** Rows that start with the sign count too, if they fit. */
    private Role roleOf(int index) {
        return FirstRow.roleOf(
                lines.get(index),
                lines.subList(index + 1, Math.min(lines.size(), index + 1 + Preview.MOST_RECORDS)).stream()
                        .filter(line -> !line.isBlank() && (!line.startsWithHash() || fits(line)))
                        .toList());
    }
}
