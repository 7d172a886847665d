package io.sluice.reader.mcap.internal.codec;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.JsonLines;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.spi.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Decodes the messages of ROS 2 or ROS 1. */
public final class RosCodec implements Codec {
    /** How well a message's bytes fit a layout, from worst to best. */
    public enum Fit {
        NONE,
        /** More than padding is left, but it is all zeros. */
        SPARE_ZEROS,
        /** As little is left as padding would be, but it is not zeros. */
        STRAY_PADDING,
        EXACT
    }

    private final Layout layout;
    private final boolean isCdr;
    private final List<Dialect> ofCdr;
    private final List<Dialect> ofXcdr2;

    RosCodec(Layout layout, boolean isCdr) {
        this.layout = layout;
        this.isCdr = isCdr;
        ofCdr = Dialect.allFor(layout, /* isXcdr2= */ false);
        ofXcdr2 = Dialect.allFor(layout, /* isXcdr2= */ true);
    }

    /**
     * The codecs that a type of ROS 2 has by {@code msgPath} or the standard, if the recording's own definition is none
     * of them. That comes from the recorder's machine, which need not have had what the publisher's had.
     */
    public static List<RosCodec> substitutesFor(Channel channel, List<Codec> own, MessagePath path, Limits limits) {
        if (!(own.get(0) instanceof RosCodec first)
                || !first.isCdr
                || channel.definition().data().isBlank()) {
            return List.of();
        }
        try {
            List<RosCodec> known = TypeLookup.layoutsOf(
                            new Channel.Definition(channel.definition().name(), "", ""), false, path, limits)
                    .stream()
                    .map(layout -> new RosCodec(layout, true))
                    .toList();
            return known.stream().anyMatch(first::readsLike) ? List.of() : known;
        } catch (DataException notKnown) {
            return List.of();
        }
    }

    @Override
    public Type type() {
        return layout.type();
    }

    /** Whether another reads every message as this one does. */
    public boolean readsLike(Codec other) {
        return other instanceof RosCodec that && isCdr == that.isCdr && layout.equals(that.layout);
    }

    @Override
    public Column decode(List<Message> messages, List<List<String>> wanted, Consumer<String> warnings) {
        Slot root = Slot.ofMessage(layout, wanted);
        root.expect(
                messages.stream().mapToLong(message -> message.data().length).sum());
        for (Message message : messages) {
            try {
                Wire wire = new Wire(message.data(), isCdr, dialectOf(message.data()));
                root.read(wire, 1);
                wire.checkEnd();
            } catch (DataException e) {
                throw e.at(message.place());
            }
        }
        return root.build();
    }

    private List<Dialect> dialectsFor(byte[] data) {
        return isCdr && Wire.isXcdr2(data) ? ofXcdr2 : ofCdr;
    }

    /** The one that fits best. If none does, the usual one will say why. */
    private Dialect dialectOf(byte[] data) {
        List<Dialect> possible = dialectsFor(data);
        if (possible.size() == 1) {
            return Dialect.USUAL;
        }
        TreeMap<Fit, List<Dialect>> byFit = new TreeMap<>();
        possible.forEach(dialect -> byFit.computeIfAbsent(fitOf(data, dialect), unused -> new ArrayList<>())
                .add(dialect));
        List<Dialect> best = requireNonNull(byFit.get(byFit.lastKey()));
        if (byFit.lastKey() != Fit.NONE && best.stream().skip(1).anyMatch(other -> differ(data, best.get(0), other))) {
            throw new DataException(
                    "a message has other values in the CDR of another writer, and does not tell which it is"
                            + " in; leave the topic out of fields");
        }
        return best.get(0);
    }

    /** Sizes that all come true are no chance, so the reading with them wins. Nothing so bears out a wide text. */
    private boolean differ(byte[] data, Dialect one, Dialect other) {
        return one.wideText() != other.wideText() && !Arrays.equals(spelled(data, one), spelled(data, other));
    }

    private byte[] spelled(byte[] data, Dialect dialect) {
        Slot root = Slot.ofMessage(layout, List.of(List.of()));
        root.read(new Wire(data, isCdr, dialect), 1);
        Column value = root.build();
        return JsonLines.encode(new Block(Schema.of(List.of(Field.of("value", value.type()))), 1, List.of(value)));
    }

    public Fit fitOf(Message message) {
        return dialectsFor(message.data()).stream()
                .map(dialect -> fitOf(message.data(), dialect))
                .max(Comparator.naturalOrder())
                .orElseThrow();
    }

    private Fit fitOf(byte[] data, Dialect dialect) {
        try {
            Wire wire = new Wire(data, isCdr, dialect);
            wire.skip(layout, 1, null);
            wire.checkEnd();
            return !wire.isAtEnd() ? Fit.SPARE_ZEROS : wire.hasOnlyZerosLeft() ? Fit.EXACT : Fit.STRAY_PADDING;
        } catch (DataException misfit) {
            return Fit.NONE;
        }
    }
}
