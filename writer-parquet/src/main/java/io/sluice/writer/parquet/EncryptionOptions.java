package io.sluice.writer.parquet;

import static com.google.common.base.Preconditions.checkArgument;

import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.support.parquet.KeyFile;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The options of {@code Pipeline.writeParquet} for Parquet's modular encryption. With keys, every column and the footer
 * are encrypted, unless another option says otherwise.
 *
 * <pre>{@code
 * people.writeParquet("people.parquet",
 *         encryptionKeys(Map.of("footer", footerKey, "pii", piiKey)),
 *         columnKeyId("email", "pii"));
 * }</pre>
 */
public final class EncryptionOptions {
    public static final Option<Map<String, byte[]>> ENCRYPTION_KEYS = Option.of(
                    "encryptionKeys",
                    KeyFile.HINT,
                    "Encrypts with these keys: a file of NAME=KEY lines, or env:VARIABLE.",
                    KeyFile::load)
            .requiring(KeyFile::areKeys, KeyFile.RULE);
    public static final Option<String> FOOTER_KEY_ID = Option.of(
            "footerKeyId",
            "NAME",
            "The key of the footer and of columns without their own: by default the only one, or footer.",
            String::strip);
    public static final Option<Map<String, String>> COLUMN_KEY_ID = Option.of(
                    "columnKeyId",
                    "COL=NAME",
                    "Gives a column a key of its own. May be repeated.",
                    EncryptionOptions::parseColumnKey)
            .repeatable(EncryptionOptions::mergeColumnKeys);
    public static final Option<List<String>> PLAINTEXT_COLUMNS =
            Option.list("plaintextColumns", "Leaves these columns unencrypted; * is all without a key of their own.");
    public static final Option<Boolean> PLAINTEXT_FOOTER =
            Option.flag("plaintextFooter", "Only signs the footer, so that unencrypted columns are read without keys.");
    public static final Option<Algorithm> ENCRYPTION_ALGORITHM = Option.choice(
            "encryptionAlgorithm", Algorithm.class, "aes_gcm_v1 by default. The other does not authenticate pages.");
    public static final Option<String> AAD_PREFIX =
            Option.text("aadPrefix", "Binds the files to this text, which a reader may then demand.");
    public static final Option<Boolean> STORE_AAD_PREFIX =
            Option.toggle("storeAadPrefix", "On by default. If off, readers must supply the prefix.");
    public static final Option<Boolean> WRAP_KEYS = Option.flag(
            "wrapKeys",
            "Takes the keys as master keys that wrap new data keys, as pyarrow's and Spark's key tools expect.");

    /** The specification's two algorithms. */
    public enum Algorithm {
        AES_GCM_V1,
        AES_GCM_CTR_V1
    }

    private EncryptionOptions() {}

    /** Keys of 16, 24 or 32 bytes, by name. They are copied. Their names are stored in the files. */
    public static Setting encryptionKeys(Map<String, byte[]> keys) {
        return ENCRYPTION_KEYS.is(KeyFile.copyOf(keys));
    }

    public static Setting footerKeyId(String name) {
        return FOOTER_KEY_ID.is(name);
    }

    /** Gives a column, or a dotted path into one, the key of a name. */
    public static Setting columnKeyId(String column, String name) {
        return COLUMN_KEY_ID.is(Map.of(column, name));
    }

    public static Setting plaintextColumns(String... columns) {
        return PLAINTEXT_COLUMNS.is(List.of(columns));
    }

    public static Setting plaintextFooter() {
        return PLAINTEXT_FOOTER.is(true);
    }

    public static Setting aadPrefix(String prefix) {
        return AAD_PREFIX.is(prefix);
    }

    public static Setting wrapKeys() {
        return WRAP_KEYS.is(true);
    }

    private static Map<String, String> parseColumnKey(String pair) {
        int equals = pair.lastIndexOf('=');
        checkArgument(equals > 0, "expected COL=NAME");
        return Map.of(pair.substring(0, equals), pair.substring(equals + 1));
    }

    private static Map<String, String> mergeColumnKeys(Map<String, String> earlier, Map<String, String> later) {
        if (!Collections.disjoint(earlier.keySet(), later.keySet())) {
            throw new OptionException("columnKeyId names a column twice; give it one key");
        }
        Map<String, String> both = new TreeMap<>(earlier);
        both.putAll(later);
        return both;
    }
}
