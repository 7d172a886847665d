package io.sluice.reader.mcap.internal.file;

import io.sluice.spi.Messages;

/**
 * One message.
 *
 * @param time when it was logged, in nanoseconds
 */
@SuppressWarnings("ArrayRecordComponent") // Messages are never compared.
public record Message(Channel channel, long time, Origin origin, byte[] data) {
    /**
     * A chunk, or a run of records.
     *
     * @param split its file's place among those of the recording
     * @param prefix names that file
     * @param position where it starts in the file
     * @param number its place among the spans of that file
     */
    record Origin(int split, String prefix, long position, int number) {
        @Override
        public String toString() {
            return prefix + "byte " + position;
        }
    }

    /** For errors. */
    public String place() {
        return origin + ", topic " + Messages.quote(channel.topic()) + ", log time " + time;
    }
}
