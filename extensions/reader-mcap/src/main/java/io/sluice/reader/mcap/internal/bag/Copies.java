package io.sluice.reader.mcap.internal.bag;

import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.hash.Hashing;
import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.reader.mcap.internal.file.Recording;
import io.sluice.reader.mcap.internal.file.Splits;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Finds the recordings that were converted to another container, and lie beside their source. */
final class Copies {
    private record Facts(Bag bag, Recording recording, Optional<Recording.Times> times, Map<String, Long> counts) {
        boolean overlaps(Facts other) {
            return times.isPresent()
                    && other.times.isPresent()
                    && times.get().first() <= other.times.get().last()
                    && other.times.get().first() <= times.get().last()
                    && !Collections.disjoint(counts.keySet(), other.counts.keySet());
        }
    }

    private Copies() {}

    /** Keeps one of each. A bag whose files the user named is always kept. */
    static List<Bag> without(List<Bag> bags, Predicate<Input> isNamed, Limits limits) throws IOException {
        List<Bag> found = bags.stream()
                .filter(bag -> !bag.files().stream().allMatch(isNamed))
                .sorted(Comparator.comparing(
                        bag -> FileNames.containerOf(bag.first().location())))
                .toList();
        if (found.stream()
                        .map(bag -> FileNames.containerOf(bag.first().location()))
                        .distinct()
                        .count()
                < 2) {
            return bags;
        }
        List<Facts> kept = new ArrayList<>();
        Set<Bag> copies = Sets.newIdentityHashSet();
        for (Bag bag : found) {
            Facts facts = factsOf(bag, limits);
            for (Facts earlier : kept) {
                if (!copies.contains(bag) && isCopy(facts, earlier)) {
                    copies.add(bag);
                }
            }
            if (!copies.contains(bag)) {
                kept.add(facts);
            }
        }
        return bags.stream().filter(bag -> !copies.contains(bag)).toList();
    }

    private static Facts factsOf(Bag bag, Limits limits) throws IOException {
        try (Splits files = bag.open(bag.first())) {
            Recording recording = Recording.read(files, limits, /* allowsTruncated= */ true, start -> false);
            return new Facts(
                    bag,
                    recording,
                    recording.times().stream().reduce(Recording.Times::union),
                    Map.copyOf(Maps.filterValues(recording.counts(files), count -> count > 0)));
        } catch (DataException e) {
            throw e.at(bag.first().name());
        }
    }

    private static boolean isCopy(Facts one, Facts other) throws IOException {
        if (one.recording.container() == other.recording.container()) {
            return false;
        }
        boolean isAlike = one.times.equals(other.times) && one.counts.equals(other.counts);
        if (isAlike && digestOf(one) == digestOf(other)) {
            return true;
        }
        boolean isBeside = FileNames.folderOf(one.bag.first()).equals(FileNames.folderOf(other.bag.first()));
        if (isAlike || (isBeside && one.overlaps(other))) {
            throw new OptionException(
                    other.bag.first().name() + " and " + one.bag.first().name() + " have the same topics"
                            + " at the same time, so one may be made from the other, but their messages differ; pick one kind with"
                            + " a glob such as *.mcap, or name each file to read both");
        }
        return false;
    }

    /** Of all messages, in any order. */
    private static long digestOf(Facts facts) throws IOException {
        try (Splits files = facts.bag.open(facts.bag.first())) {
            long sum = 0;
            for (Iterator<Message> messages = facts.recording.messages(files, facts.counts.keySet(), true);
                    messages.hasNext(); ) {
                Message message = messages.next();
                sum += Hashing.murmur3_128()
                        .newHasher()
                        .putLong(message.time())
                        .putInt(message.channel().topic().hashCode())
                        .putBytes(message.data())
                        .hash()
                        .asLong();
            }
            return sum;
        } catch (DataException e) {
            throw e.at(facts.bag.first().name());
        }
    }
}
