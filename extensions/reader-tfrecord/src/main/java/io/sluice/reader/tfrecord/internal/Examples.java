package io.sluice.reader.tfrecord.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.DataException;
import io.sluice.support.bytes.Utf8;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An index of where each feature lies in a run of Examples or SequenceExamples. A SequenceExample is an Example with a
 * second map, of feature lists.
 *
 * <p>See <a href="https://github.com/tensorflow/tensorflow/blob/master/tensorflow/core/example/example.proto">example.proto</a>.
 */
final class Examples {
    private static final int FEATURE_LISTS_FIELD = 2;
    private static final int NAME_FIELD = 1;
    private static final int VALUE_FIELD = 2;

    /** A feature's name as it is stored. One is aimed again for each look-up. */
    private static final class StoredName {
        private byte[] bytes = new byte[0];
        private int from;
        private int to;
        private boolean isSequence;

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof StoredName that
                    && isSequence == that.isSequence
                    && Arrays.equals(bytes, from, to, that.bytes, that.from, that.to);
        }

        @Override
        public int hashCode() {
            int hash = 0;
            for (int i = from; i < to; i++) {
                hash = 31 * hash + bytes[i];
            }
            return hash;
        }
    }

    private final Records records;
    private final Map<StoredName, StoredFeature> byStoredName = new HashMap<>();
    private final SortedMap<Key, StoredFeature> byKey = new TreeMap<>();
    private final Wire example = new Wire();
    private final Wire map = new Wire();
    private final Wire entry = new Wire();
    private StoredName name = new StoredName();

    Examples(Records records) {
        this.records = records;
        for (int row = 0; row < records.size(); row++) {
            index(row);
        }
    }

    private void index(int row) {
        Records.Entry record = records.get(row);
        if (!Framing.isIntact(record.bytes(), 0, record.length())) {
            throw new DataException("the CRC of its data does not match; the file is corrupt, so fetch it again");
        }
        example.aim(record.bytes(), 0, record.length());
        while (example.hasMore()) {
            boolean isSequence = example.delimitedField(FEATURE_LISTS_FIELD) == FEATURE_LISTS_FIELD;
            example.enter(map);
            while (map.hasMore()) {
                map.delimitedField(1);
                map.enter(entry);
                indexEntry(row, isSequence);
            }
        }
    }

    private void indexEntry(int row, boolean isSequence) {
        name.bytes = entry.bytes();
        name.isSequence = isSequence;
        name.from = 0;
        name.to = 0;
        int valueFrom = 0;
        int valueTo = 0;
        while (entry.hasMore()) {
            int field = entry.delimitedField(VALUE_FIELD);
            int from = entry.take(entry.varint());
            if (field == NAME_FIELD) {
                name.from = from;
                name.to = entry.position();
            } else if (valueFrom == valueTo) {
                valueFrom = from;
                valueTo = entry.position();
            } else {
                throw Wire.malformed();
            }
        }
        StoredFeature known = byStoredName.get(name);
        (known == null ? addFeature() : known).locate(row, valueFrom, valueTo);
    }

    private StoredFeature addFeature() {
        if (Utf8.firstInvalid(name.bytes, name.from, name.to) >= 0) {
            throw Wire.malformed();
        }
        Key key = new Key(new String(name.bytes, name.from, name.to - name.from, UTF_8), name.isSequence);
        StoredFeature feature = new StoredFeature(key, records);
        byStoredName.put(name, feature);
        byKey.put(key, feature);
        name = new StoredName();
        return feature;
    }

    /** How many records come before a row's in its file. */
    long placeInFile(int row) {
        return records.get(row).number() - 1;
    }

    int rows() {
        return records.size();
    }

    Set<Key> keys() {
        return byKey.keySet();
    }

    /** A feature, which is missing from every row if no record has it. */
    StoredFeature get(Key key) {
        StoredFeature feature = byKey.get(key);
        return feature == null ? new StoredFeature(key, records) : feature;
    }
}
