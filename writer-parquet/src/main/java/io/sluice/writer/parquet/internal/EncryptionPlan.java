package io.sluice.writer.parquet.internal;

import static io.sluice.writer.parquet.EncryptionOptions.AAD_PREFIX;
import static io.sluice.writer.parquet.EncryptionOptions.COLUMN_KEY_ID;
import static io.sluice.writer.parquet.EncryptionOptions.ENCRYPTION_ALGORITHM;
import static io.sluice.writer.parquet.EncryptionOptions.ENCRYPTION_KEYS;
import static io.sluice.writer.parquet.EncryptionOptions.FOOTER_KEY_ID;
import static io.sluice.writer.parquet.EncryptionOptions.PLAINTEXT_COLUMNS;
import static io.sluice.writer.parquet.EncryptionOptions.PLAINTEXT_FOOTER;
import static io.sluice.writer.parquet.EncryptionOptions.STORE_AAD_PREFIX;
import static io.sluice.writer.parquet.EncryptionOptions.WRAP_KEYS;

import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.Messages;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.EncryptionProperties;
import io.sluice.support.parquet.FileEncryptor;
import io.sluice.support.parquet.KeyFile;
import io.sluice.writer.parquet.EncryptionOptions.Algorithm;
import io.sluice.writer.parquet.ParquetWriteOptions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Which key each column of a write gets. It refuses whatever would show an encrypted column's values in the clear. No
 * message repeats a key's name, since that may be a key in the wrong place.
 */
record EncryptionPlan(EncryptionProperties properties, Map<String, String> columnKeys, List<String> plaintextColumns) {
    static final List<Option<?>> OPTIONS = List.of(
            ENCRYPTION_KEYS,
            FOOTER_KEY_ID,
            COLUMN_KEY_ID,
            PLAINTEXT_COLUMNS,
            PLAINTEXT_FOOTER,
            ENCRYPTION_ALGORITHM,
            AAD_PREFIX,
            STORE_AAD_PREFIX,
            WRAP_KEYS);

    private static final String THE_REST = "*";

    /** Empty for a write that is not encrypted. */
    static Optional<EncryptionPlan> of(Settings settings) {
        Map<String, byte[]> keys = settings.find(ENCRYPTION_KEYS).orElse(null);
        if (keys == null) {
            for (Option<?> option : OPTIONS) {
                if (!settings.find(option).equals(option.defaultValue())) {
                    throw new OptionException(
                            option + " encrypts nothing by itself; add encryptionKeys (--encryption-keys FILE)");
                }
            }
            return Optional.empty();
        }
        String footerKey = settings.find(FOOTER_KEY_ID)
                .orElse(keys.size() == 1 ? keys.keySet().iterator().next() : KeyFile.FOOTER);
        Map<String, String> columnKeys = settings.find(COLUMN_KEY_ID).orElse(Map.of());
        if (!keys.containsKey(footerKey)) {
            throw new OptionException(
                    "the footer has no key; give footerKeyId (--footer-key-id) the name of one in encryptionKeys");
        }
        if (!keys.keySet().containsAll(columnKeys.values())) {
            throw new OptionException(
                    "columnKeyId names a key that encryptionKeys lacks; give it COL=NAME, with the name and not the key");
        }
        Optional<String> prefix = settings.find(AAD_PREFIX);
        if (prefix.isPresent()
                ? prefix.get().isEmpty()
                : !settings.find(STORE_AAD_PREFIX).orElse(true)) {
            throw new OptionException("the AAD prefix is empty; give aadPrefix some text");
        }
        EncryptionProperties properties = new EncryptionProperties(
                keys,
                footerKey,
                settings.get(PLAINTEXT_FOOTER),
                settings.find(ENCRYPTION_ALGORITHM).orElse(Algorithm.AES_GCM_V1) == Algorithm.AES_GCM_CTR_V1,
                prefix.orElse(null),
                settings.find(STORE_AAD_PREFIX).orElse(true),
                settings.get(WRAP_KEYS));
        return Optional.of(new EncryptionPlan(
                properties, columnKeys, settings.find(PLAINTEXT_COLUMNS).orElse(List.of())));
    }

    /** Refuses the settings that write something of the rows outside the files. */
    void check(WritePlan plan) {
        if (!Collections.disjoint(columnKeys.keySet(), plaintextColumns)) {
            throw new OptionException("a column is in both columnKeyId and plaintextColumns; take it out of one");
        }
        if (plan.layout() == ParquetWriteOptions.Layout.EXAMPLES) {
            throw leak("the examples layout writes its rejects", "use another layout");
        }
        if (plan.hasSummary()) {
            throw leak("summary writes the schema and the statistics", "leave it out");
        }
        if (plan.settings().get(FileOptions.RESUME)) {
            throw leak("resume keeps digests of the values", "leave it out");
        }
        for (String column : plan.partitionColumns()) {
            if (keyOf(column::equals).isPresent()) {
                throw leak(
                        "partitionBy writes the values of " + Messages.quote(column) + " as folder names",
                        "partition by another column, or name it in plaintextColumns");
            }
        }
    }

    private static OptionException leak(String what, String remedy) {
        return new OptionException(what + " in the clear, so it does not go with encryptionKeys; " + remedy);
    }

    /** The name of the key of a leaf, by the longest path that it is under; empty if it is not encrypted. */
    private Optional<String> keyOf(Predicate<String> isUnder) {
        Optional<String> named = Stream.concat(columnKeys.keySet().stream(), plaintextColumns.stream())
                .filter(isUnder)
                .max(Comparator.comparingInt(String::length));
        if (named.isPresent()) {
            return named.map(columnKeys::get);
        }
        return plaintextColumns.contains(THE_REST) ? Optional.empty() : Optional.of(properties.footerKey());
    }

    private boolean isHiddenFromFooter(String key) {
        return properties.hasPlaintextFooter() || !key.equals(properties.footerKey());
    }

    /** Whether someone who can read the footer may be unable to read a column. */
    boolean hidesColumnsFromFooter() {
        return properties.hasPlaintextFooter() || columnKeys.values().stream().anyMatch(this::isHiddenFromFooter);
    }

    /** The encryptor of one new file, which lacks the partition columns. */
    FileEncryptor encryptorFor(StoredSchema stored, List<String> partitionColumns) {
        columnKeys.keySet().forEach(name -> stored.leavesUnder(name, COLUMN_KEY_ID));
        plaintextColumns.stream()
                .filter(name -> !name.equals(THE_REST) && !partitionColumns.contains(name))
                .forEach(name -> stored.leavesUnder(name, PLAINTEXT_COLUMNS));
        List<Optional<String>> keys = new ArrayList<>();
        for (StoredSchema.Leaf leaf : stored.leaves()) {
            Optional<String> key = keyOf(leaf::isUnder);
            if (key.filter(this::isHiddenFromFooter).isPresent()
                    && leaf.field().categories().isPresent()) {
                throw new OptionException(
                        "the footer would list the ordered categories of " + Messages.quote(leaf.path())
                                + " for readers without its key; read it with dtypes as a string, or encrypt it and the footer with one key");
            }
            keys.add(key);
        }
        return new FileEncryptor(properties, keys);
    }

    /** What the reader needs for these files. */
    List<Setting> readerSettings() {
        List<Setting> settings = new ArrayList<>(List.of(DecryptionProperties.KEYS.is(properties.keys())));
        if (properties.aadPrefix() != null) {
            settings.add(Setting.of("expectedAadPrefix", properties.aadPrefix()));
        }
        return settings;
    }
}
