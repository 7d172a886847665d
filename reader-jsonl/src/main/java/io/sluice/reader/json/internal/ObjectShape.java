package io.sluice.reader.json.internal;

import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/** What the objects of one field say about its type. A merge that adds nothing gives the very same object. */
sealed interface ObjectShape extends Serializable {
    ObjectShape merge(ObjectShape later);

    /** The shape of all their values, whatever the key. */
    ValueShape values();

    /** Objects whose keys are data. */
    record AsMap(ValueShape values) implements ObjectShape {
        @Override
        @SuppressWarnings("ReferenceEquality")
        public ObjectShape merge(ObjectShape later) {
            ValueShape merged = values.merge(later.values());
            return merged == values ? this : new AsMap(merged);
        }
    }

    /**
     * Objects whose keys are names, as far as is known.
     *
     * @param fewestKeys as in {@link MapRule#keysAreData}
     * @param staysStruct whether it is the record itself, or the user named a field of it
     */
    record AsStruct(Map<String, ValueShape> fields, int fewestKeys, boolean staysStruct) implements ObjectShape {
        /** This, or the map that it proves to be. */
        ObjectShape decided() {
            return !staysStruct && MapRule.keysAreData(fields.size(), fewestKeys) ? new AsMap(values()) : this;
        }

        @Override
        public ValueShape values() {
            return fields.values().stream().reduce(ValueShape.NONE, ValueShape::merge);
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public ObjectShape merge(ObjectShape later) {
            if (!(later instanceof AsStruct other)) {
                return later.merge(this);
            }
            Map<String, ValueShape> merged = fields;
            for (Map.Entry<String, ValueShape> field : other.fields.entrySet()) {
                ValueShape before = fields.get(field.getKey());
                ValueShape after = before == null ? field.getValue() : before.merge(field.getValue());
                if (after != before) {
                    merged = merged == fields ? new LinkedHashMap<>(fields) : merged;
                    merged.put(field.getKey(), after);
                }
            }
            return merged == fields && fewestKeys <= other.fewestKeys
                    ? this
                    : new AsStruct(merged, Math.min(fewestKeys, other.fewestKeys), staysStruct || other.staysStruct)
                            .decided();
        }
    }
}
