package io.sluice.support.parquet;

import io.sluice.Option;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a user brings to one encrypted file.
 *
 * @param keys by name; empty if none were given
 * @param allowsPlaintext whether a file that is not encrypted is read although keys were given
 * @param keyMaterial the text of the {@code _KEY_MATERIAL_FOR_} file beside it, if there is one
 */
public record DecryptionProperties(
        Map<String, byte[]> keys,
        @Nullable String aadPrefix,
        boolean allowsPlaintext,
        @Nullable String keyMaterial) implements Serializable {
    public static final DecryptionProperties NONE = new DecryptionProperties(Map.of(), null, true, null);

    /** The reader's option. The writer gives it too, to read back what it wrote. */
    public static final Option<Map<String, byte[]>> KEYS = Option.of(
                    "decryptionKeys",
                    KeyFile.HINT,
                    "The keys of encrypted files: a file of NAME=KEY lines, or env:VARIABLE.",
                    KeyFile::load)
            .requiring(KeyFile::areKeys, KeyFile.RULE);

    public DecryptionProperties withKeyMaterial(@Nullable String text) {
        return new DecryptionProperties(keys, aadPrefix, allowsPlaintext, text);
    }

    @Override
    public String toString() {
        return keys.size() + " keys";
    }
}
