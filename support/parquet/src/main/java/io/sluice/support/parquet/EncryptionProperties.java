package io.sluice.support.parquet;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the files of a write are encrypted.
 *
 * @param footerKey a name among the keys
 * @param wrapsKeys whether the keys are master keys, which wrap new data keys for each file
 */
public record EncryptionProperties(
        Map<String, byte[]> keys,
        String footerKey,
        boolean hasPlaintextFooter,
        boolean hasCtrPages,
        @Nullable String aadPrefix,
        boolean storesAadPrefix,
        boolean wrapsKeys) {
    /** What reads such a file. */
    public DecryptionProperties forReading() {
        return new DecryptionProperties(keys, storesAadPrefix ? null : aadPrefix, /* allowsPlaintext= */ false, null);
    }

    @Override
    public String toString() {
        return keys.size() + " keys";
    }
}
