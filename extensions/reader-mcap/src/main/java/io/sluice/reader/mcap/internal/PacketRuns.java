package io.sluice.reader.mcap.internal;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.episodes.PacketCodec;
import io.sluice.reader.mcap.internal.TopicBuffer.Entry;
import io.sluice.spi.Messages;
import io.sluice.spi.Workers;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gives each frame of an episode the packets since the frame before, up to the picture that is picked for it. */
final class PacketRuns {
    final Leaf video;
    private final McapSettings settings;
    private final TopicBuffer buffer;
    private final SourceCursor pictures;
    private final SourceCursor packets;
    private final long mostBytes;

    /** Packets that the buffer has passed and no frame has yet. If there is no later frame, none needs them. */
    private final List<Entry> backlog = new ArrayList<>();

    private long backlogBytes;
    private long next;
    private long nextFrom = Long.MIN_VALUE;
    private long lastLogged = Long.MIN_VALUE;

    PacketRuns(Leaf video, PacketCodec codec, TopicBuffer buffer, McapSettings settings) {
        this.video = video;
        this.settings = settings;
        this.buffer = buffer;
        pictures = new SourceCursor(video, buffer, buffer.slotOfPictures(video, codec));
        packets = new SourceCursor(video, buffer, buffer.slotOf(video));
        mostBytes = Workers.inline().memoryBudget() / 2;
        next = buffer.count();
    }

    /** Null if there is no picture to take, and none if it is the same one again. */
    @Nullable
    List<Entry> at(long time) {
        // An episode without any picture still hands on its parameters.
        SourceCursor shown = pictures.held(time) == null && pictures.next(time) == null ? packets : pictures;
        List<Entry> near = Stream.of(shown.held(time), shown.next(time))
                .filter(Objects::nonNull)
                .toList();
        Series choices =
                new Series(near.stream().mapToLong(Entry::time).toArray(), Column.nulls(Type.NULL, near.size()));
        int row = new Alignment(new long[] {time}, settings).rowsOf(choices)[0];
        if (row < 0) {
            return null;
        }
        Entry picked = near.get(row);
        List<Entry> run = new ArrayList<>();
        if (picked.number >= next && backlogBytes > mostBytes) {
            throw new DataException("the video " + Messages.quote(video.name()) + " has over " + mostBytes
                    + " bytes of packets for the frame at " + time + "; make it the syncPrimary, or raise -Xmx");
        }
        takeThrough(picked, backlog.iterator(), run);
        if (picked.number >= next) {
            takeThrough(picked, buffer.after(nextFrom, -1), run);
        }
        if (!run.isEmpty()) {
            backlog.removeIf(packet -> packet.number < next);
            backlogBytes =
                    backlog.stream().mapToLong(packet -> packet.timed.bytes()).sum();
        }
        return run;
    }

    private void takeThrough(Entry picked, Iterator<Entry> later, List<Entry> run) {
        while (next <= picked.number && later.hasNext()) {
            Entry packet = later.next();
            if (packet.number == next) {
                if (packet.timed.message().time() < lastLogged) {
                    throw PacketOrder.reordered(video);
                }
                run.add(packet);
                next++;
                nextFrom = packet.time() - 1;
                lastLogged = packet.timed.message().time();
            }
        }
    }

    /** Takes what it needs of the messages up to a time, before the buffer drops them. */
    void pass(long time) {
        pictures.pass(time);
        packets.pass(time);
        for (Entry packet : buffer.through(time)) {
            if (packet.number >= next && backlogBytes <= mostBytes) {
                backlog.add(packet);
                backlogBytes += packet.timed.bytes();
            }
        }
    }
}
