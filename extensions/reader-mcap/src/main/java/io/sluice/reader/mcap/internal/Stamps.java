package io.sluice.reader.mcap.internal;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.sync.Nested;
import io.sluice.reader.mcap.internal.sync.Picks;
import io.sluice.spi.Messages;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the time that each message states of itself. */
final class Stamps {
    static final String WAY_OUT = "leave the topic out, or set clock=log";

    private static final long NANOS_PER_SECOND = 1_000_000_000;
    private static final int BATCH_BYTES = 1 << 20;
    private static final List<List<String>> PATHS =
            List.of(List.of("header", "stamp"), List.of("header", "timestamp"), List.of("stamp"), List.of("timestamp"));
    private static final List<String> SECONDS = List.of("sec", "secs", "seconds");
    private static final List<String> NANOS = List.of("nanosec", "nsec", "nsecs", "nanos", "nanoseconds");

    /** A stamp in a message, or in one picked element of it, as each transform of a {@code TFMessage} has. */
    private record Stamp(Leaf owner, List<String> path) {
        Stream<List<String>> wanted() {
            return owner.picks().equals(Picks.NONE)
                    ? Stream.of(path)
                    : Stream.concat(Stream.of(owner.path()), owner.picks().labelPaths().stream());
        }
    }

    private final Map<String, Codec> codecs;
    private final Map<String, List<Stamp>> byTopic = new HashMap<>();

    Stamps(Map<String, Codec> codecs, Collection<Leaf> sources) {
        this.codecs = codecs;
        codecs.forEach((topic, codec) -> {
            Optional<Stamp> own = stampOf(new Leaf(topic, List.of(), codec.type()));
            byTopic.put(
                    topic,
                    sources.stream()
                            .filter(leaf ->
                                    leaf.topic().equals(topic) && codec.type().kind() != Kind.NULL)
                            .map(leaf -> own.or(() -> stampOf(leaf.firstElement()))
                                    .orElseThrow(() -> new DataException("the topic " + Messages.quote(topic)
                                            + " has no header.stamp, stamp or timestamp for clock=header; " + WAY_OUT)))
                            .distinct()
                            .toList());
        });
    }

    private static Optional<Stamp> stampOf(Leaf owner) {
        for (List<String> path : PATHS) {
            Type type = owner.picks().typeIn(owner.type());
            for (String name : path) {
                type = Nested.indexOf(type, name) < 0 ? Type.NULL : Nested.at(type, List.of(name));
            }
            boolean isPair = memberOf(type, SECONDS).isPresent()
                    && type.fields().size() == (memberOf(type, NANOS).isPresent() ? 2 : 1);
            if ((isPair || type.kind().isNumber())
                    && (owner.path().isEmpty() || !owner.picks().equals(Picks.NONE))) {
                return Optional.of(new Stamp(owner, path));
            }
        }
        return Optional.empty();
    }

    private static Optional<List<String>> memberOf(Type type, List<String> names) {
        return names.stream()
                .filter(name -> Nested.indexOf(type, name) >= 0)
                .map(List::of)
                .filter(path -> Nested.at(type, path).kind().isInteger())
                .findFirst();
    }

    /** The messages in the same order, without those that have none of the picked elements. */
    Iterator<Timed> of(Iterator<Message> messages) {
        return Iterators.concat(new AbstractIterator<Iterator<Timed>>() {
            @Override
            protected @Nullable Iterator<Timed> computeNext() {
                List<Message> batch = new ArrayList<>();
                for (long bytes = 0; bytes < BATCH_BYTES && messages.hasNext(); ) {
                    Message message = messages.next();
                    batch.add(message);
                    bytes += Timed.bytesOf(message);
                }
                return batch.isEmpty() ? endOfData() : stamp(batch);
            }
        });
    }

    private Iterator<Timed> stamp(List<Message> batch) {
        Map<String, List<Integer>> places = new LinkedHashMap<>();
        for (int i = 0; i < batch.size(); i++) {
            places.computeIfAbsent(batch.get(i).channel().topic(), unused -> new ArrayList<>())
                    .add(i);
        }
        @Nullable Timed[] stamped = new Timed[batch.size()];
        places.forEach((topic, own) -> {
            List<Stamp> stamps = requireNonNull(byTopic.get(topic));
            Column decoded = requireNonNull(codecs.get(topic))
                    .decode(
                            own.stream().map(batch::get).toList(),
                            stamps.stream().flatMap(Stamp::wanted).toList(),
                            unused -> {});
            stamps.forEach(stamp -> read(stamp, decoded, own, batch, stamped));
        });
        return Arrays.stream(stamped).filter(Objects::nonNull).iterator();
    }

    private static void read(
            Stamp stamp, Column decoded, List<Integer> places, List<Message> batch, @Nullable Timed[] stamped) {
        Picks picks = stamp.owner.picks();
        Column owners = picks.select(stamp.owner.in(stamp.owner.narrow(decoded)));
        Column values = Nested.at(owners, stamp.path);
        FixedColumn seconds = integersOf(values, SECONDS);
        FixedColumn nanos = integersOf(values, NANOS);
        for (int row = 0; row < places.size(); row++) {
            Message message = batch.get(places.get(row));
            if (owners.isNull(row) && !picks.equals(Picks.NONE)) {
                continue;
            }
            if (values.isNull(row)) {
                throw refuse(message, "it has no " + String.join(".", stamp.path));
            }
            long time = values.type().kind().isNumber()
                    ? nearLogTime(values.text(row), message)
                    : nanosOf(numberAt(seconds, row), numberAt(nanos, row), message);
            Timed other = stamped[places.get(row)];
            if (other != null && other.time() != time) {
                throw new DataException(message.place() + ": the picked elements have different stamps; read them"
                        + " one at a time, or set clock=log");
            }
            stamped[places.get(row)] = new Timed(time, message);
        }
    }

    private static @Nullable FixedColumn integersOf(Column stamps, List<String> names) {
        return memberOf(stamps.type(), names)
                .map(path -> (FixedColumn) Nested.at(stamps, path).cast(Type.INT64))
                .orElse(null);
    }

    /** JSON that was made from protobuf leaves out a zero. */
    private static long numberAt(@Nullable FixedColumn numbers, int row) {
        return numbers == null || numbers.isNull(row) ? 0 : numbers.getLong(row);
    }

    private static long nanosOf(long seconds, long nanos, Message message) {
        if (seconds < 0 || seconds >= Long.MAX_VALUE / NANOS_PER_SECOND - 1 || nanos < 0 || nanos > NANOS_PER_SECOND) {
            throw refuse(message, "its stamp of " + seconds + " s and " + nanos + " ns is no time");
        }
        return seconds * NANOS_PER_SECOND + nanos;
    }

    /** A bare number does not state its unit, but the log time tells if they are on one clock. */
    private static long nearLogTime(String number, Message message) {
        double value = Double.parseDouble(number);
        for (int digits = 0; digits <= 9; digits += 3) {
            if (value == 0
                    || Math.abs(value * Math.pow(10, digits) - (double) message.time()) <= message.time() / 10.0) {
                return new BigDecimal(number)
                        .movePointRight(digits)
                        .setScale(0, RoundingMode.HALF_EVEN)
                        .longValue();
            }
        }
        throw refuse(message, "its stamp " + number + " has no unit, and is not near the log time in s, ms, us or ns");
    }

    static DataException refuse(Message message, String problem) {
        return new DataException(message.place() + ": " + problem + "; " + WAY_OUT);
    }
}
