package io.sluice.reader.hf.internal;

import io.sluice.data.Field;
import io.sluice.data.Type;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A column's type, in the terms of the {@code datasets} library. */
sealed interface Feature extends Serializable {
    /** The type of its values; none if some part of them stays as it is stored. */
    Optional<Type> type();

    default boolean hasLabels() {
        return false;
    }

    record Value(Type dtype) implements Feature {
        @Override
        public Optional<Type> type() {
            return Optional.of(dtype);
        }
    }

    /** A number, which a file may spell by its name. */
    record ClassLabel(Map<String, Long> numberByName) implements Feature {
        @Override
        public Optional<Type> type() {
            return Optional.of(Type.INT64);
        }

        @Override
        public boolean hasLabels() {
            return true;
        }
    }

    /** A list of a fixed length, or of any if that is -1. */
    record Sequence(Feature element, int length) implements Feature {
        @Override
        public Optional<Type> type() {
            return element.type().map(type -> length > 0 ? Type.fixedList(type, length) : Type.list(type));
        }

        @Override
        public boolean hasLabels() {
            return element.hasLabels();
        }
    }

    record Struct(Map<String, Feature> members) implements Feature {
        @Override
        public Optional<Type> type() {
            List<Field> fields = new ArrayList<>();
            members.forEach((name, member) -> member.type().ifPresent(type -> fields.add(Field.of(name, type))));
            return fields.isEmpty() || fields.size() < members.size()
                    ? Optional.empty()
                    : Optional.of(Type.struct(fields));
        }

        @Override
        public boolean hasLabels() {
            return members.values().stream().anyMatch(Feature::hasLabels);
        }
    }

    /** One that Python decodes, such as {@code image}. Its values stay as they are stored. */
    record Encoded(String kind) implements Feature {
        @Override
        public Optional<Type> type() {
            return Optional.empty();
        }
    }
}
