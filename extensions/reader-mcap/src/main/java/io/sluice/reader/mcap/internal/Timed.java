package io.sluice.reader.mcap.internal;

import io.sluice.reader.mcap.internal.file.Message;

/**
 * A message on the clock that it is aligned by.
 *
 * @param time its log time or its stamp, in nanoseconds
 */
record Timed(long time, Message message) {
    /** Roughly the objects around a message. */
    private static final int OVERHEAD = 64;

    static Timed logged(Message message) {
        return new Timed(message.time(), message);
    }

    static long bytesOf(Message message) {
        return (long) message.data().length + OVERHEAD;
    }

    String topic() {
        return message.channel().topic();
    }

    long bytes() {
        return bytesOf(message);
    }
}
