package io.sluice.cli.internal;

import static java.util.stream.Collectors.joining;

import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Text in aligned columns. Cells are made printable, and long ones are cut. */
final class Table {
    private static final String GAP = "  ";

    private final List<List<String>> rows = new ArrayList<>();
    private final BitSet rightAligned = new BitSet();
    private final int widestCell;
    private int headerRows;
    private boolean repeatsFirstColumn;

    Table(int widestCell) {
        this.widestCell = widestCell;
    }

    void addHeader(List<String> cells) {
        add(cells);
        headerRows++;
    }

    void add(List<String> cells) {
        rows.add(cells.stream().map(cell -> cut(cell, widestCell)).toList());
    }

    /** Names the rows in every band. */
    void repeatFirstColumn() {
        repeatsFirstColumn = true;
    }

    void alignRight(int column) {
        rightAligned.set(column);
    }

    /** The text, printable, in at most this many columns of a terminal. */
    static String cut(String text, int widest) {
        // Marks take no room, but there is an end to how many are worth showing.
        String shown = Messages.printable(text.length() > 8L * widest ? text.substring(0, 8 * widest) + "…" : text);
        if (widthOf(shown) <= widest) {
            return shown;
        }
        StringBuilder kept = new StringBuilder();
        int width = 0;
        for (int character : shown.codePoints().toArray()) {
            width += widthOf(character);
            if (width >= widest) {
                break;
            }
            kept.appendCodePoint(character);
        }
        return kept + "…";
    }

    private static int widthOf(String text) {
        return text.codePoints().map(Table::widthOf).sum();
    }

    private static int widthOf(int character) {
        int type = Character.getType(character);
        if (type == Character.NON_SPACING_MARK || type == Character.ENCLOSING_MARK || type == Character.FORMAT) {
            return 0;
        }
        int[] wide = {
            0x1100, 0x115F, 0x2705, 0x2705, 0x274C, 0x274C, 0x2E80, 0xA4CF, 0xAC00, 0xD7A3, 0xF900, 0xFAFF, 0xFE30,
            0xFE6F, 0xFF00, 0xFF60, 0xFFE0, 0xFFE6, 0x1F300, 0x1FAFF, 0x20000, 0x3FFFD
        };
        int place = Arrays.binarySearch(wide, character);
        return place >= 0 || (-place - 1) % 2 == 1 ? 2 : 1;
    }

    /** All columns, side by side. */
    @Override
    public String toString() {
        return render(Integer.MAX_VALUE);
    }

    /** The columns, in as many bands below one another as a terminal of this width needs. */
    String render(int lineWidth) {
        int[] widths = new int[rows.isEmpty() ? 0 : rows.get(0).size()];
        Arrays.setAll(
                widths,
                column -> rows.stream()
                        .mapToInt(row -> widthOf(row.get(column)))
                        .max()
                        .orElse(0));
        List<String> bands = new ArrayList<>();
        int from = 0;
        while (from < widths.length) {
            int to = from + 1;
            boolean isNamed = repeatsFirstColumn && from > 0;
            for (long used = widths[from] + (isNamed ? widths[0] + GAP.length() : 0L);
                    to < widths.length && used + GAP.length() + widths[to] <= lineWidth;
                    to++) {
                used += GAP.length() + widths[to];
            }
            bands.add(band(
                    widths,
                    IntStream.concat(IntStream.range(0, isNamed ? 1 : 0), IntStream.range(from, to))
                            .toArray()));
            from = to;
        }
        return String.join("\n", bands);
    }

    private String band(int[] widths, int[] columns) {
        StringBuilder text = new StringBuilder();
        for (int row = 0; row < rows.size(); row++) {
            StringJoiner line = new StringJoiner(GAP);
            for (int column : columns) {
                String cell = rows.get(row).get(column);
                String padding = " ".repeat(widths[column] - widthOf(cell));
                line.add(rightAligned.get(column) ? padding + cell : cell + padding);
            }
            text.append(line.toString().stripTrailing()).append('\n');
            if (row == headerRows - 1) {
                text.append(Arrays.stream(columns)
                                .mapToObj(column -> "─".repeat(widths[column]))
                                .collect(joining(GAP)))
                        .append('\n');
            }
        }
        return text.toString();
    }

    /** The width of the terminal that standard output goes to, or no limit if it is none. */
    static int lineWidth() {
        return Integer.getInteger("sluice.outputWidth", Integer.MAX_VALUE);
    }
}
