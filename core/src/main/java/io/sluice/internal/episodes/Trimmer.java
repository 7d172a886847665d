package io.sluice.internal.episodes;

import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.internal.spill.BlockBuffer;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Trims the idle frames at the ends of one episode. A frame is active if its action or its state differs from the frame
 * before by more than a threshold, in the mean of their numbers. The frame before the first active one is kept.
 */
final class Trimmer {
    private record Waiting(BlockBuffer.Ticket ticket, int frames) {}

    private final double threshold;
    private final int padding;
    private final BlockBuffer buffer;
    private final FrameRuns out;
    private final Map<String, double[]> latest = new HashMap<>();
    private final ArrayDeque<Waiting> idle = new ArrayDeque<>();
    private long idleFrames;
    private boolean hasMoved;

    Trimmer(double threshold, int padding, BlockBuffer buffer, FrameRuns out) {
        this.threshold = threshold;
        this.padding = padding;
        this.buffer = buffer;
        this.out = out;
    }

    void add(Block frames) throws IOException {
        BitSet active = activeIn(frames);
        if (!active.isEmpty()) {
            int from = active.nextSetBit(0);
            hold(frames.slice(0, from));
            release(hasMoved ? 0 : idleFrames - padding - 1, Long.MAX_VALUE);
            hasMoved = true;
            out.keep(frames.slice(from, active.length()));
        }
        hold(frames.slice(active.length(), frames.rowCount()));
        while (!hasMoved && idleFrames - idle.getFirst().frames() > padding) {
            idleFrames -= idle.getFirst().frames();
            out.skip(idle.removeFirst().ticket().take());
        }
    }

    void end() throws IOException {
        release(0, hasMoved ? padding : 0);
    }

    private void hold(Block frames) throws IOException {
        if (frames.rowCount() > 0) {
            idle.addLast(new Waiting(buffer.put(frames, frames.byteSize()), frames.rowCount()));
            idleFrames += frames.rowCount();
        }
    }

    /** Keeps the waiting frames in [from, to), and skips the others. */
    private void release(long from, long to) throws IOException {
        for (long first = 0; !idle.isEmpty(); ) {
            Block frames = idle.removeFirst().ticket().take();
            int start = (int) Math.max(0, Math.min(frames.rowCount(), from - first));
            int end = (int) Math.max(start, Math.min(frames.rowCount(), to - first));
            out.skip(frames.slice(0, start));
            out.keep(frames.slice(start, end));
            out.skip(frames.slice(end, frames.rowCount()));
            first += frames.rowCount();
        }
        idleFrames = 0;
    }

    private BitSet activeIn(Block frames) {
        List<String> names = Stream.of("action", Episodes.STATE)
                .filter(name -> frames.schema().indexOf(name) >= 0)
                .toList();
        if (names.isEmpty()) {
            throw new OptionException("trimIdle needs an action or a state; name one in actionKey or stateKey");
        }
        BitSet active = new BitSet();
        for (String name : names) {
            double[] numbers = frames.tensor(name).doubles();
            int width = numbers.length / frames.rowCount();
            double[] before = latest.getOrDefault(name, numbers);
            for (int frame = 0; frame < frames.rowCount(); frame++) {
                double change = 0;
                for (int at = frame * width; at < (frame + 1) * width; at++) {
                    change += distance(
                            numbers[at], frame > 0 ? numbers[at - width] : before[Math.min(at, before.length - 1)]);
                }
                if (change > threshold * width) {
                    active.set(frame);
                }
            }
            latest.put(name, Arrays.copyOfRange(numbers, numbers.length - width, numbers.length));
        }
        return active;
    }

    /** A joint that is never measured must not hide the others' motion. One that starts or stops being so is active. */
    private static double distance(double now, double before) {
        if (Double.compare(now, before) == 0) {
            return 0;
        }
        return Double.isNaN(now - before) ? Double.POSITIVE_INFINITY : Math.abs(now - before);
    }
}
