package io.sluice.internal.datasets;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.google.common.base.CharMatcher;
import io.sluice.DataException;
import io.sluice.internal.storage.StoredFile;
import io.sluice.support.bytes.Suffixes;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files that lie beside a dataset and describe it. */
public final class SideFiles {
    private static final Pattern NOTE = Pattern.compile("(?i:(readme|licen[cs]e|copying|notice|notes?|authors|changelog"
            + "|citation|version|makefile|dockerfile|manifest|checksums?|(md5|sha\\d+)sums?)([-_][a-z]+)?(\\.txt)?)");

    private static final String DESCRIPTIONS =
            "(stats|statistics|infos?|meta|metadata|config|schema|manifest|summary|state|features|croissant"
                    + "|datapackage|dataset_(infos?|dict)|dataset-metadata)\\.json";
    private static final Pattern DESCRIPTION = Pattern.compile(DESCRIPTIONS);
    private static final Pattern LIKE_DESCRIPTION = Pattern.compile("(.*[-_.])?" + DESCRIPTIONS);

    private static final Pattern DERIVED = Pattern.compile("cache-\\p{XDigit}{16}(_\\d+_of_\\d+)?\\.arrow");
    private static final int HEAD_BYTES = 16 << 10;

    private SideFiles() {}

    /** Whether a file that no reader claims by name is known to hold no rows. */
    static boolean isNote(StoredFile file) {
        String name = file.entry().name();
        return file.size() == 0
                || Suffixes.holdsNoRows(Suffixes.of(name))
                || NOTE.matcher(name).matches();
    }

    /** Whether a file is not data if it lies beside data of another format. */
    public static boolean describesOtherFormat(StoredFile file) {
        String name = file.entry().name();
        return name.endsWith(".rejects.jsonl")
                || (name.endsWith(".json") && LIKE_DESCRIPTION.matcher(name).matches());
    }

    /** Whether a file is not data even beside other JSON: it has a well-known name, and is one object. */
    static boolean describesJson(StoredFile file) {
        String name = file.entry().name();
        return name.endsWith(".json")
                && DESCRIPTION.matcher(name).matches()
                && Failures.in(file, () -> isOneObject(file));
    }

    /** Whether a file holds what Hugging Face's {@code datasets} made of the rows beside it, with a map or a filter. */
    static boolean isDerived(StoredFile file) {
        return DERIVED.matcher(file.entry().name()).matches();
    }

    /** Whether a text's first lines are parted alike by some delimiter, which those of a note hardly are. */
    static boolean looksLikeTable(StoredFile file) {
        List<String> lines = firstLinesOf(file);
        return lines.size() > 1
                && Stream.of(',', ';', '\t', '|').map(CharMatcher::is).anyMatch(delimiter -> {
                    int count = delimiter.countIn(lines.get(0));
                    return count > 0 && lines.stream().allMatch(line -> delimiter.countIn(line) == count);
                });
    }

    static List<String> firstLinesOf(StoredFile file) {
        try {
            String head = Failures.in(file, () -> new String(file.head(HEAD_BYTES), ISO_8859_1));
            return head.lines().limit(3).toList();
        } catch (DataException archive) {
            return List.of();
        }
    }

    private static boolean isOneObject(StoredFile file) throws IOException {
        JsonFactory json = JsonFactory.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        try (InputStream in = file.open();
                JsonParser parser = json.createParser(in)) {
            return parser.nextToken() == JsonToken.START_OBJECT
                    && parser.skipChildren().nextToken() == null;
        } catch (JsonProcessingException e) {
            return false; // The reader says what is wrong with it.
        }
    }
}
