package io.sluice.writer.parquet.internal;

import com.google.common.base.Splitter;
import io.sluice.data.Kind;
import io.sluice.data.Schema;
import io.sluice.spi.EncodedFile;
import io.sluice.support.bytes.PartitionNames;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** What Spark makes of the names of partition folders. See {@code PartitioningUtils.inferPartitionColumnValue}. */
final class SparkFolders {
    /** What Java's parsers take for a number, and dates. Spark tries these before it decodes, so one escape hides them. */
    private static final Pattern NUMBER_OR_DATE =
            Pattern.compile("-?((\\p{Nd}+\\.?\\p{Nd}*|\\.\\p{Nd}+)([eE]-?\\p{Nd}+)?[dDfF]?|NaN|Infinity"
                    + "|0[xX][\\p{XDigit}.]+[pP]-?\\d+[dDfF]?|\\d{4,}-\\d\\d-\\d\\d)");

    /** Spark decodes a name before it tries these, so nothing hides them. */
    private static final Pattern TIME =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d%20)?\\d\\d%3A\\d\\d%3A\\d\\d(\\.\\d{1,6})?");

    private SparkFolders() {}

    /** Whether Spark would take this escaped text for something else, and would not if its first letter were escaped. */
    static boolean needsHiding(String escaped) {
        return NUMBER_OR_DATE.matcher(escaped).matches() && escaped.charAt(0) < 0x80;
    }

    /** The keys of text that has an empty value, or no value that Spark takes for text. */
    static List<String> misreadKeys(Schema schema, List<String> keys, List<EncodedFile> files) {
        List<String> misread = new ArrayList<>();
        for (int depth = 0; depth < keys.size(); depth++) {
            List<String> values = valuesAt(depth, files);
            if (schema.field(keys.get(depth)).type().kind() == Kind.STRING
                    && !values.isEmpty()
                    && (values.contains("") || values.stream().noneMatch(SparkFolders::isText))) {
                misread.add(keys.get(depth));
            }
        }
        return misread;
    }

    private static boolean isText(String escaped) {
        return !NUMBER_OR_DATE.matcher(escaped).matches()
                && !TIME.matcher(escaped).matches();
    }

    private static List<String> valuesAt(int depth, List<EncodedFile> files) {
        return files.stream()
                .filter(file -> file.rows() > 0)
                .map(file -> Splitter.on('/').splitToList(file.path()).get(depth))
                .map(folder -> folder.substring(folder.indexOf('=') + 1))
                .filter(value -> !value.equals(PartitionNames.NULL_VALUE))
                .toList();
    }
}
