package io.sluice.reader.mcap.internal.sqlite;

import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table with row ids.
 *
 * @param columns their names, in lower case
 */
public record Table(String name, long rootPage, List<String> columns) {
    private static final Pattern TOKEN = Pattern.compile(
            "--[^\\n]*+|/\\*(?s:.*?)\\*/|\"([^\"]*+)\"|'([^']*+)'|`([^`]*+)`|\\[([^\\[\\]]*+)]|(\\w++)|[(),]");

    /** Takes the first word of each item in {@code CREATE TABLE}. Constraints come last, and so shift no column. */
    static Table of(String name, long rootPage, String statement) {
        List<String> columns = new ArrayList<>();
        int depth = 0;
        boolean startsItem = false;
        for (Matcher token = TOKEN.matcher(statement); token.find(); ) {
            switch (token.group()) {
                case "(" -> startsItem = ++depth == 1;
                case ")" -> depth--;
                case "," -> startsItem = depth == 1;
                default -> {
                    for (int group = 1; startsItem && group <= token.groupCount(); group++) {
                        if (token.group(group) != null) {
                            columns.add(token.group(group).toLowerCase(Locale.ROOT));
                            startsItem = false;
                        }
                    }
                }
            }
        }
        return new Table(name, rootPage, columns);
    }

    public int indexOf(String column) {
        if (!columns.contains(column)) {
            throw new DataException("its table " + Messages.quote(name) + " has no column " + Messages.quote(column)
                    + ", so it is not a bag of ROS 2; export other databases as CSV or Parquet");
        }
        return columns.indexOf(column);
    }
}
