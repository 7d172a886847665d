package io.sluice.reader.hdf5.internal.file;

import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.support.array.NumpyTime;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** NumPy's times, which h5py stores as opaque bytes under a tag such as {@code NUMPY:<M8[s]}. */
record TimeDatatype(AtomicDatatype ticks, NumpyTime time) implements Datatype {
    private static final Pattern TAG = Pattern.compile("NUMPY:([<>])([Mm])8\\[(\\d{0,9})(\\p{L}+)]");

    static Optional<Datatype> tagged(String tag, int size) {
        Matcher parts = TAG.matcher(tag);
        if (size != Long.BYTES || !parts.matches()) {
            return Optional.empty();
        }
        AtomicDatatype ticks = new AtomicDatatype(Type.INT64, parts.group(1).equals(">"), 0, Long.SIZE);
        int scale = parts.group(3).isEmpty() ? 1 : Integer.parseInt(parts.group(3));
        return NumpyTime.of(parts.group(2).equals("M"), parts.group(4), scale)
                .map(time -> new TimeDatatype(ticks, time));
    }

    @Override
    public int size() {
        return Long.BYTES;
    }

    @Override
    public Type type() {
        return time.type();
    }

    @Override
    public Column decode(Elements elements) {
        return time.decode(ticks.decode(elements));
    }
}
