package io.sluice.internal.datasets.sink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import io.sluice.DataException;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.support.bytes.Amounts;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The {@code README.md} from which Hugging Face's {@code datasets} learns a folder's splits. It ends with a checksum, so
 * that a card which someone has added to is never replaced.
 *
 * @see <a href="https://huggingface.co/docs/hub/datasets-manual-configuration">Manual configuration</a>
 */
final class SplitCard {
    static final String NAME = "/README.md";

    private static final String MARK = "<!-- sluice ";
    private static final int LONGEST = 1 << 20;

    private SplitCard() {}

    /** The rows of each split. */
    static Map<String, Long> rowsIn(SplitRule rule, List<EncodedFile> files) {
        Map<String, Long> rows = new LinkedHashMap<>();
        rule.shares()
                .keySet()
                .forEach(split -> rows.put(
                        split,
                        files.stream()
                                .filter(file -> file.name().startsWith("/" + split + "/"))
                                .mapToLong(EncodedFile::rows)
                                .sum()));
        return rows;
    }

    static void stage(SplitRule rule, List<EncodedFile> files, Staging staging) throws IOException {
        StringBuilder card = new StringBuilder("---\nconfigs:\n- config_name: default\n  data_files:\n");
        rowsIn(rule, files).forEach((split, rows) -> {
            if (rows == 0) {
                throw new DataException(
                        "the split " + Messages.quote(split) + " got none of the "
                                + Amounts.count(
                                        files.stream()
                                                .mapToLong(EncodedFile::rows)
                                                .sum(),
                                        "row")
                                + ", and `datasets` opens no folder with an empty split; raise its share, or try another --split-seed");
            }
            card.append("  - split: \"")
                    .append(split)
                    .append("\"\n    path: \"")
                    .append(split)
                    .append("/**\"\n");
        });
        card.append("---\n\nSluice split these rows with:\n\n")
                .append(lineOf(rule))
                .append('\n');
        Sidecars.stageText(staging, NAME, signed(card.toString()));
    }

    private static String lineOf(SplitRule rule) {
        return "    " + rule + "\n";
    }

    private static String signed(String text) {
        return text + MARK + Hashing.murmur3_128().hashString(text, UTF_8) + " -->\n";
    }

    static boolean states(String card, SplitRule rule) {
        return card.lines().anyMatch(line -> (line + "\n").equals(lineOf(rule)));
    }

    /** Whether a file is a card just as a write left it. */
    static boolean isUntouched(RandomAccess file) throws IOException {
        String card = new String(file.read(0, (int) Math.min(LONGEST, file.size())), UTF_8);
        return card.contains(MARK) && card.equals(signed(card.substring(0, card.lastIndexOf(MARK))));
    }
}
