package io.sluice.reader.tfrecord.internal;

import io.sluice.spi.Location;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/**
 * Examples [from, to) of one file, under the name that TFDS has for this.
 *
 * @param before the examples in the earlier files of its split, and in the splits that were named before that
 * @param length how many examples the file should have
 * @param exampleBytes the stored size of an average one
 */
record FileInstruction(Location file, long before, long length, long from, long to, long exampleBytes)
        implements Serializable {
    long size() {
        return to - from;
    }

    /** The parts of instructions that hold examples [from, to) of them all. */
    static List<FileInstruction> slice(List<FileInstruction> instructions, long from, long to) {
        List<FileInstruction> parts = new ArrayList<>();
        long start = 0;
        for (FileInstruction instruction : instructions) {
            long first = Math.max(from - start, 0);
            long end = Math.min(to - start, instruction.size());
            if (first < end) {
                parts.add(new FileInstruction(
                        instruction.file,
                        instruction.before,
                        instruction.length,
                        instruction.from + first,
                        instruction.from + end,
                        instruction.exampleBytes));
            }
            start += instruction.size();
        }
        return parts;
    }

    static long totalSize(List<FileInstruction> instructions) {
        return instructions.stream().mapToLong(FileInstruction::size).sum();
    }
}
