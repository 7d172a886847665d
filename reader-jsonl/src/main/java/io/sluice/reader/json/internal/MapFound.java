package io.sluice.reader.json.internal;

/** Stops the parsing of a block, which must start again because a field that it took for a struct is a map. */
final class MapFound extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** The shape of a record that has only that map. */
    final ValueShape shape;

    MapFound(ValueShape shape) {
        super(null, null, /* enableSuppression= */ false, /* writableStackTrace= */ false);
        this.shape = shape;
    }
}
