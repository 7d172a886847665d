package io.sluice.reader.parquet.internal;

import static io.sluice.reader.parquet.internal.BitPacking.BITS_PER_LOAD;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.sluice.support.bytes.LittleEndian;
import io.sluice.support.parquet.Footer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Decodes Parquet's mix of repeated and bit-packed runs, as used for levels, dictionary indexes and booleans.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encodings.md#RLE">Run Length Encoding / Bit-Packing Hybrid</a>
 */
final class RleBitPackingHybridDecoder {
    /** So many values of any width have their bits counted by an int. */
    private static final int LONGEST_STRETCH = 1 << 20;

    private final byte[] data;
    private final BitPacking packed;
    private final int end;
    private final int width;
    private int position;
    private int leftInRun;
    private boolean isPacked;
    private int repeated;

    /** Reads [from, end) of an array that has {@link Pages#PADDING} bytes to spare. */
    RleBitPackingHybridDecoder(byte[] data, int from, int end, int width) {
        if (width < 0 || width > Integer.SIZE) {
            throw Footer.corrupt("a page claims values of " + width + " bits");
        }
        this.data = data;
        this.end = end;
        this.width = width;
        position = from;
        packed = new BitPacking(data, width);
    }

    /** A decoder of one bit-packed run that has no header. */
    static RleBitPackingHybridDecoder packed(byte[] data, int from, int end, int width) {
        RleBitPackingHybridDecoder decoder = new RleBitPackingHybridDecoder(data, from, end, width);
        decoder.startPacked(Integer.MAX_VALUE / Byte.SIZE);
        return decoder;
    }

    /** Passes over the next values if they are all one given value within one run. */
    boolean skipRunOf(int value, int count) {
        if (leftInRun == 0 && count > 0) {
            nextRun();
        }
        boolean matches = !isPacked && repeated == value && leftInRun >= count;
        leftInRun -= matches ? count : 0;
        return matches;
    }

    /** Takes as many of the values wanted as one run has. */
    private int nextStretch(int wanted) {
        if (leftInRun == 0) {
            nextRun();
        }
        int taken = Math.min(Math.min(leftInRun, wanted), LONGEST_STRETCH);
        leftInRun -= taken;
        return taken;
    }

    /** Reads values that must be below a limit, such as the size of a dictionary. */
    void read(int[] target, int from, int count, int limit) {
        for (int at = from, taken; at < from + count; at += taken) {
            taken = nextStretch(from + count - at);
            if (isPacked) {
                packed.unpack(target, at, taken, limit);
            } else {
                Arrays.fill(target, at, at + taken, taken == 0 ? 0 : Objects.checkIndex(repeated, limit));
            }
        }
    }

    /** Reads repetition levels, whose entries are numbered from {@code first}, and keeps those below the highest. */
    void readStarts(ListStarts starts, int first, int count, int highest) {
        for (int at = first, taken; at < first + count; at += taken) {
            taken = nextStretch(first + count - at);
            if (isPacked) {
                packed.findStarts(starts, at, taken, highest);
            } else if (taken > 0 && Objects.checkIndex(repeated, highest + 1) < highest) {
                for (int entry = at; entry < at + taken; entry++) {
                    starts.add(entry, repeated);
                }
            }
        }
    }

    void skip(int count) {
        for (int left = count, taken; left > 0; left -= taken) {
            taken = nextStretch(left);
            if (isPacked) {
                packed.skip(taken);
            }
        }
    }

    /** Passes over values of one bit, and returns how many are set. */
    int skipBits(int count) {
        int set = 0;
        for (int left = count, taken; left > 0; left -= taken) {
            taken = nextStretch(left);
            if (!isPacked) {
                set += repeatedBit() * taken;
            }
            for (int bits = isPacked ? taken : 0; bits > 0; bits -= BITS_PER_LOAD) {
                set += Long.bitCount(packed.next(Math.min(bits, BITS_PER_LOAD)));
            }
        }
        return set;
    }

    private int repeatedBit() {
        if (repeated > 1) {
            throw Footer.corrupt("a value of one bit is " + repeated);
        }
        return repeated;
    }

    /** Reads indexes, and writes their entries as the values from a place on. */
    void lookUp(long[] dictionary, byte[] target, int from, int count) {
        for (int at = from, taken; at < from + count; at += taken) {
            taken = nextStretch(from + count - at);
            if (isPacked) {
                packed.lookUp(dictionary, target, at, taken);
            } else {
                for (int i = at; i < at + taken; i++) {
                    LittleEndian.putLong(target, Long.BYTES * i, dictionary[repeated]);
                }
            }
        }
    }

    void lookUp(int[] dictionary, byte[] target, int from, int count) {
        for (int at = from, taken; at < from + count; at += taken) {
            taken = nextStretch(from + count - at);
            if (isPacked) {
                packed.lookUp(dictionary, target, at, taken);
            } else {
                for (int i = at; i < at + taken; i++) {
                    LittleEndian.putInt(target, Integer.BYTES * i, dictionary[repeated]);
                }
            }
        }
    }

    /** Reads values of one bit into words that are clear from a place on, and returns how many are set. */
    @CanIgnoreReturnValue
    int readBits(long[] target, int from, int count) {
        int set = 0;
        for (int at = from, taken; at < from + count; at += taken) {
            taken = nextStretch(Math.min(from + count - at, Math.min(BITS_PER_LOAD, Long.SIZE - (at & 63))));
            long bits = isPacked ? packed.next(taken) : -repeatedBit() & ((1L << taken) - 1);
            target[at >>> 6] |= bits << at;
            set += Long.bitCount(bits);
        }
        return set;
    }

    private void nextRun() {
        int header = 0;
        int shift = 0;
        byte next;
        do {
            if (position >= end || shift > 28) {
                throw Footer.corrupt("a page has fewer values than it claims");
            }
            next = data[position++];
            header |= (next & 0x7F) << shift;
            shift += 7;
        } while (next < 0);
        if ((header & 1) != 0) {
            startPacked(header >>> 1);
            return;
        }
        int bytes = (width + 7) >>> 3;
        if (position + bytes > end) {
            throw Footer.corrupt("a page ends inside a run");
        }
        isPacked = false;
        leftInRun = header >>> 1;
        repeated = (int) (LittleEndian.getLong(data, position) & ((1L << (Byte.SIZE * bytes)) - 1));
        position += bytes;
    }

    private void startPacked(int groups) {
        isPacked = true;
        packed.moveTo(position);
        long bytes = (long) groups * width;
        long values = 8L * groups;
        if (bytes > end - position) {
            // Some writers leave out the padding of the last group.
            bytes = (long) end - position;
            values = Byte.SIZE * bytes / width;
        }
        leftInRun = (int) Math.min(Integer.MAX_VALUE, values);
        position += (int) bytes;
    }
}
