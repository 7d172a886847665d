package io.sluice.reader.json.internal;

/** Text that is not JSON, at a place in its chunk. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    final int position;
    final String reason;

    Malformed(int position, String reason) {
        super(reason, null, false, false);
        this.position = position;
        this.reason = reason;
    }
}
