package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.text.CellKind;
import io.sluice.writer.csv.internal.TextCells.Style;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The first line of a file, whose quotes tell the CSV reader what it could otherwise only guess. They depend on the
 * names and the first row alone.
 *
 * <ul>
 *   <li>{@code id,name}: words above values are plainly a header.
 *   <li>{@code id,"zip"}: so is this, and the quoted cells of {@code zip} are text, though they may look like numbers.
 *   <li>{@code "prompt","2026"}: the line is a header, with this delimiter, in a file that quotes.
 * </ul>
 */
final class Header {
    private static final Pattern TRIMMED = Pattern.compile("^$|^[\\s\\h\\x{FEFF}]|[\\s\\h]\\z");
    private static final Pattern SEPARATOR_LINE = Pattern.compile("(?i)sep=.?");

    /** Starts as no comment or other file format does. */
    private static final Pattern ORDINARY = Pattern.compile("(?s)[\\p{L}\\p{N}_].*");

    private final Dialect dialect;
    private final List<String> names;

    /** The first row, which a file without rows lacks. */
    private final @Nullable Block first;

    private final boolean quotesAll;
    private final BitSet textColumns = new BitSet();

    Header(Dialect dialect, Schema schema, @Nullable Block first) {
        this.dialect = dialect;
        this.first = first;
        names = schema.names();
        boolean mayBeBare = arePlainWords() && (first == null || standsOut(first));
        if (mayBeBare && first != null) {
            markText(first);
        }
        boolean hasStrings =
                schema.fields().stream().anyMatch(field -> field.type().kind() == Kind.STRING);
        quotesAll = !mayBeBare || (hasStrings && textColumns.isEmpty() && (dialect.mustShowQuoting() || isAlone()));
    }

    private boolean isAlone() {
        return names.size() == 1;
    }

    private boolean arePlainWords() {
        String rivals = Dialect.USUAL_DELIMITERS + (isAlone() ? " " : "");
        return ORDINARY.matcher(names.get(0)).matches()
                && names.stream()
                        .allMatch(name -> CellKind.of(name) == CellKind.WORD
                                && name.chars()
                                        .noneMatch(mark -> mark != dialect.delimiter() && rivals.indexOf(mark) >= 0));
    }

    /** Whether some name is above a value. Text that looks like one may have words below it, so it counts for less. */
    private boolean standsOut(Block row) {
        boolean areLabels =
                names.stream().noneMatch(name -> CellKind.isSentence(name) || name.matches("(?s).*[0-9.@].*"));
        return row.columns().stream().anyMatch(cell -> isValue(cell) && (areLabels || !TextSurvey.isText(cell.type())));
    }

    private static boolean isValue(Column cell) {
        Kind kind = cell.type().kind();
        return !cell.isNull(0)
                && !kind.isNested()
                && kind != Kind.UUID
                && CellKind.of(cell.text(0).strip()).isValue();
    }

    /** Marks each column of text that does not start with a word, as long as one name stays bare. */
    private void markText(Block row) {
        columnsWhere(column -> TextSurvey.isText(row.column(column).type()) && !TextSurvey.hasWords(row.column(column)))
                .forEach(textColumns::set);
        IntPredicate isBare = column ->
                !spell(names.get(column), column, /* isQuoted= */ false).startsWith("\"");
        if (columnsWhere(isBare).allMatch(textColumns::get)) {
            IntStream.concat(columnsWhere(isBare).filter(column -> !isValue(row.column(column))), columnsWhere(isBare))
                    .findFirst()
                    .ifPresentOrElse(textColumns::clear, textColumns::clear);
        }
    }

    private IntStream columnsWhere(IntPredicate test) {
        return IntStream.range(0, names.size()).filter(test);
    }

    private String spell(String text, int column, boolean isQuoted) {
        byte[] bytes = text.getBytes(UTF_8);
        ByteSink out = new ByteSink(bytes.length + 2);
        new TextCells(dialect, column, names.size(), isQuoted ? Style.ALL : Style.NONE)
                .writeText(bytes, 0, bytes.length, out);
        return out.toString();
    }

    /** Whether a column is quoted from its name down. */
    boolean marks(int column) {
        return textColumns.get(column);
    }

    /** A cell that equals its column's name is quoted otherwise, or the header could be one more row like it. */
    Style styleOf(int column) {
        byte[] name = names.get(column).getBytes(UTF_8);
        boolean isMarked = marks(column);
        return quotesAll
                ? Style.NONE
                : (data, from, to) ->
                        isMarked != (to - from == name.length && Arrays.equals(data, from, to, name, 0, name.length));
    }

    /** Whether the reader is sure to take a column for text, whatever its cells are. */
    boolean showsText(int column) {
        return first != null
                && textColumns.get(column)
                && (CellKind.isOneWord(names.get(column))
                        || (!first.column(column).isNull(0)
                                && CellKind.isOneWord(first.column(column).text(0))));
    }

    byte[] encode() {
        List<String> cells = IntStream.range(0, names.size())
                .mapToObj(column -> spell(names.get(column), column, quotesAll || textColumns.get(column)))
                .toList();
        return (String.join(Character.toString(dialect.delimiter()), cells) + dialect.lineEnd()).getBytes(UTF_8);
    }

    /** Why the names would not read back, and what would mend that. */
    Optional<String> problem() {
        for (String name : names) {
            if (TRIMMED.matcher(name).find()
                    || (isAlone() && SEPARATOR_LINE.matcher(name).matches())) {
                return Optional.of(
                        "the column " + Messages.quote(name) + " would not read back by that name; rename it");
            }
        }
        if (!quotesAll || isProven()) {
            return Optional.empty();
        }
        boolean mayBeAboveSentences = first != null && !standsOut(first);
        return names.stream()
                .filter(name ->
                        CellKind.of(name) != CellKind.WORD || (mayBeAboveSentences && CellKind.isSentence(name)))
                .findFirst()
                .map(name -> "the header could read back as a row, since " + Messages.quote(name)
                        + " looks like data; rename that column");
    }

    /** Whether a name is quoted without need above a cell that is bare. */
    private boolean isProven() {
        Block row = first;
        return row != null
                && names.stream().anyMatch(CellKind::isOneWord)
                && columnsWhere(column -> !row.column(column).isNull(0)).anyMatch(column -> {
                    String text = row.column(column).text(0);
                    return CellKind.of(text) != CellKind.MISSING
                            && !text.equals(dialect.nullText())
                            && !spell(text, column, /* isQuoted= */ false).startsWith("\"");
                });
    }
}
