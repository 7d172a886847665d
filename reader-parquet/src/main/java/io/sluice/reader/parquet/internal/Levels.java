package io.sluice.reader.parquet.internal;

import io.sluice.data.Bits;
import io.sluice.support.parquet.Footer;
import io.sluice.support.parquet.Node;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The repetition and definition levels of one leaf, for the rows of one block. Its arrays are used again for the next.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/README.md#nested-encoding">Nested Encoding</a>
 */
final class Levels {
    private final Node leaf;
    private int[] definitions = new int[0];
    private final ListStarts starts = new ListStarts();

    /** The repetition level of every entry, which is needed only beside definition levels. */
    private int[] repetitions = new int[0];

    private boolean hasRepetitions;
    private int count;

    /** A leaf with only its own nulls has levels that are its validity, so they go straight into these. */
    private long[] validWords = new long[0];

    /** While every entry is a value, no definition level is stored. */
    private boolean allDefined;

    Levels(Node leaf) {
        this.leaf = leaf;
    }

    void clear() {
        count = 0;
        allDefined = true;
        starts.clear();
        hasRepetitions = false;
    }

    int count() {
        return count;
    }

    /** The levels of some rows, the first of which starts at an entry. */
    Levels copyOfRows(int from, int rows) {
        Levels part = new Levels(leaf);
        int to = from + rows;
        if (leaf.repetition() > 0) {
            int first = starts.firstFrom(from);
            int end = first;
            for (int unstarted = rows; end < starts.size() && (starts.level(end) != 0 || unstarted > 0); end++) {
                unstarted -= starts.level(end) == 0 ? 1 : 0;
            }
            to = end == starts.size() ? count : starts.entry(end);
            part.starts.addAll(starts, first, end, -from);
        }
        part.count = to - from;
        part.allDefined = allDefined;
        if (!allDefined && isFlat()) {
            part.validWords = new long[Bits.wordCount(rows)];
            Arrays.setAll(part.validWords, Bits.wrap(validWords, count).slice(from, to)::word);
        } else if (!allDefined) {
            part.definitions = Arrays.copyOfRange(definitions, from, to);
        }
        return part;
    }

    /** Takes starts [first, last) of a page for the entries that {@link #add} adds next, from one of the page on. */
    void addStarts(ListStarts source, int first, int last, int from) {
        starts.addAll(source, first, last, count - from);
    }

    private void expandRepetitions() {
        if (!hasRepetitions) {
            repetitions = grown(repetitions, count);
            starts.expand(repetitions, count, leaf.repetition());
            hasRepetitions = true;
        }
    }

    /** Adds entries, and returns how many of them are values. */
    int add(@Nullable RleBitPackingHybridDecoder decoder, int entries) {
        int from = count;
        int top = leaf.definedLevel();
        count = Math.addExact(count, entries);
        if (decoder == null || (allDefined && decoder.skipRunOf(top, entries))) {
            return entries;
        }
        if (isFlat()) {
            return addBits(decoder, from, entries);
        }
        definitions = grown(definitions, count);
        if (allDefined) {
            Arrays.fill(definitions, 0, from, top);
            allDefined = false;
        }
        decoder.read(definitions, from, entries, top + 1);
        return countValues(definitions, from, count, top);
    }

    private boolean isFlat() {
        return leaf.definedLevel() == 1 && leaf.repetition() == 0;
    }

    private int addBits(RleBitPackingHybridDecoder decoder, int from, int entries) {
        if (allDefined) {
            allDefined = false;
            validWords = new long[Bits.wordCount(count)];
            Arrays.fill(validWords, 0, from >>> 6, -1L);
            if ((from & 63) != 0) {
                validWords[from >>> 6] = (1L << from) - 1;
            }
        } else if (validWords.length != Bits.wordCount(count)) {
            validWords = Arrays.copyOf(validWords, Bits.wordCount(count));
        }
        return decoder.readBits(validWords, from, entries);
    }

    private static int countValues(int[] levels, int from, int to, int top) {
        int missing = 0;
        for (int i = from; i < to; i++) {
            missing += (levels[i] - top) >>> 31;
        }
        return to - from - missing;
    }

    private static int[] grown(int[] array, int length) {
        return length <= array.length ? array : Arrays.copyOf(array, Math.max(length, array.length + array.length / 2));
    }

    /** The slots of the leaf itself: its values and nulls. */
    int leafSlots() {
        if (allDefined || leaf.slotLevel() == 0) {
            return count;
        }
        int slots = 0;
        for (int i = 0; i < count; i++) {
            slots += definitions[i] >= leaf.slotLevel() ? 1 : 0;
        }
        return slots;
    }

    /** Which slots of the leaf, or of a node above it, hold a value; null if all do. */
    @Nullable
    Bits validity(Node node, int size) {
        int defined = node.definedLevel();
        if (allDefined || defined == node.slotLevel()) {
            return null;
        }
        long[] words = isFlat() ? validWords : new long[Bits.wordCount(count)];
        int slot = 0;
        if (isFlat()) {

            slot = count;
        } else if (leaf.repetition() == 0) {
            markFlat(definitions, count, defined, words);
            slot = count;
        } else {
            expandRepetitions();
            for (int i = 0; i < count; i++) {
                if (repetitions[i] <= node.repetition() && definitions[i] >= node.slotLevel()) {
                    words[slot >>> 6] |= definitions[i] >= defined ? 1L << slot : 0;
                    slot++;
                }
            }
        }
        checkSlots(slot, size);
        Bits validity = Bits.wrap(words, size);
        return validity.count() == size ? null : validity;
    }

    private static void markFlat(int[] levels, int count, int defined, long[] words) {
        for (int index = 0; index < words.length; index++) {
            long word = 0;
            for (int i = Math.min(count, 64 * index + 64) - 1; i >= 64 * index; i--) {
                word = (word << 1) | ((defined - 1 - levels[i]) >>> 31);
            }
            words[index] = word;
        }
    }

    /** Where each slot of a list starts among its elements. */
    int[] offsets(Node list, int size) {
        if (allDefined) {
            return offsetsOfFullLists(list, size);
        }
        expandRepetitions();
        int[] offsets = new int[size + 1];
        int slot = 0;
        int elements = 0;
        for (int i = 0; i < count; i++) {
            int definition = definitions[i];
            if (repetitions[i] <= list.repetition() && definition >= list.slotLevel()) {
                offsets[slot++] = elements;
            }
            if (repetitions[i] <= list.repetition() + 1 && definition > list.definedLevel()) {
                elements++;
            }
        }
        checkSlots(slot, size);
        offsets[size] = elements;
        return offsets;
    }

    /** With no null and no empty list, the starts tell all. */
    private int[] offsetsOfFullLists(Node list, int size) {
        boolean isInnermost = list.repetition() + 1 == leaf.repetition();
        int[] offsets = new int[size + 1];
        int slot = 0;
        int innerLists = 0;
        for (int start = 0; start < starts.size(); start++) {
            if (starts.level(start) <= list.repetition()) {
                offsets[slot++] = isInnermost ? starts.entry(start) : innerLists;
            }
            innerLists += starts.level(start) <= list.repetition() + 1 ? 1 : 0;
        }
        checkSlots(slot, size);
        offsets[size] = isInnermost ? count : innerLists;
        return offsets;
    }

    private static void checkSlots(int found, int expected) {
        if (found != expected) {
            throw Footer.corrupt("levels mark " + found + " values where " + expected + " belong");
        }
    }
}
