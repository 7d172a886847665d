package io.sluice.writer.csv.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.data.Column;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.support.bytes.ByteSink;
import io.sluice.support.text.CellKind;
import io.sluice.support.text.Cells;
import io.sluice.support.text.Conventions;
import io.sluice.support.text.Evidence;
import io.sluice.support.text.ScalarDecoder;
import io.sluice.support.text.Spellings;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Judges a column of text as the CSV reader will, until a word shows that it is text. That is mostly its first cell. */
final class TextSurvey {
    private static final Conventions UNSTATED =
            new Conventions(false, '\0', Conventions.DateOrder.UNKNOWN, null, false);

    /** Text that is spelled the same after it was read as a value. */
    private static final Pattern KEPT = Pattern.compile("0|-?[1-9][0-9]*+|-?(0|[1-9][0-9]*+)\\.(0|[0-9]*[1-9])"
            + "|true|false|NaN|[0-9]{4}-[0-9]{2}-[0-9]{2}(T[0-9]{2}:[0-9]{2}:[0-9]{2}Z?)?");

    private final boolean isQuoted;
    private Evidence evidence = Evidence.NONE;
    private @Nullable String changed;

    /** @param isQuoted whether {@code ""} among values reads as a null, as in a quoted column or the only one */
    TextSurvey(boolean isQuoted) {
        this.isQuoted = isQuoted;
    }

    /** Whether values of a type can be spelled as anything at all. */
    static boolean isText(Type type) {
        return type.kind() == Kind.STRING || type.kind() == Kind.BINARY || type.kind() == Kind.FIXED_BINARY;
    }

    static boolean hasWords(Column column) {
        TextSurvey survey = new TextSurvey(/* isQuoted= */ false);
        survey.add(column);
        return survey.isSettled();
    }

    private boolean isSettled() {
        return evidence.equals(Evidence.TEXT);
    }

    void add(Column column) {
        for (int from = 0; from < column.size() && !isSettled(); from = 2 * from + 1) {
            survey(column.slice(from, Math.min(column.size(), 2 * from + 1)));
        }
    }

    private void survey(Column column) {
        ByteSink data = new ByteSink(64);
        Cells cells = new Cells();
        cells.reserve(column.size());
        for (int row = 0; row < column.size(); row++) {
            if (!column.isNull(row)) {
                String text = column.text(row);
                int start = data.size();
                data.put(text.getBytes(UTF_8));
                cells.set(row, !isQuoted && CellKind.isOneWord(text) ? Cells.BARE : Cells.QUOTED, start, data.size());
                if (changed == null && !KEPT.matcher(text).matches()) {
                    changed = text;
                }
            }
        }
        data.putZeros(2 * Long.BYTES);
        evidence = evidence.merge(ScalarDecoder.survey(data.array(), cells, column.size(), UNSTATED));
    }

    /** A cell that would read back with other text, since the whole column would be taken for values. */
    Optional<String> changedCell() {
        Spellings spellings = new Spellings(evidence);
        boolean isTyped = evidence.plan(UNSTATED, false).type().kind() != Kind.STRING
                || spellings.hasLocalNumbers()
                || spellings.dateOrder() != Conventions.DateOrder.UNKNOWN;
        return Optional.ofNullable(isTyped ? changed : null);
    }
}
