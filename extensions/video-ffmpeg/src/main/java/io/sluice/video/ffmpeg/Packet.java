package io.sluice.video.ffmpeg;

import io.sluice.Experimental;

/**
 * One encoded frame.
 *
 * @param time when it is shown: a frame's number, or a tick of a {@link VideoFile}'s own clock
 */
@Experimental
@SuppressWarnings("ArrayRecordComponent") // Packets are passed along, and never compared.
public record Packet(byte[] bytes, long time, Role role) {
    /** What a packet needs of those before it. */
    public enum Role {
        /** It builds on them. */
        DEPENDENT,
        /** A key frame, to which a player can seek, but which goes on with their stream. */
        KEY,
        /** A key frame that starts the stream anew, so it may follow any packet of the same {@link Track}. */
        START
    }
}
