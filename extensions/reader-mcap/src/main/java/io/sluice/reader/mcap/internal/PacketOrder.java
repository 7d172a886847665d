package io.sluice.reader.mcap.internal;

import io.sluice.DataException;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import io.sluice.spi.Messages;

/** Sees that a table's column of video packets can be decoded: each is there once, in order, from the first on. */
final class PacketOrder {
    private final Leaf video;
    private long next;
    private long lastLogged = Long.MIN_VALUE;

    PacketOrder(Leaf video) {
        this.video = video;
    }

    /** Takes the message of each row that has one. */
    void add(Entry packet) {
        long logged = packet.timed.message().time();
        if (packet.number != next) {
            throw new DataException("the video " + Messages.quote(video.name())
                    + " is a stream of packets, and a row for each frame would "
                    + (packet.number < next ? "repeat the one" : "drop one before that") + " at log time " + logged
                    + ", after which it cannot be decoded; make it the syncPrimary, without rate");
        }
        if (logged < lastLogged) {
            throw reordered(video);
        }
        next++;
        lastLogged = logged;
    }

    static DataException reordered(Leaf video) {
        return new DataException(
                "the video " + Messages.quote(video.name())
                        + " is a stream of packets whose stamps are out of order, and sorted it cannot be decoded; set clock=log");
    }
}
