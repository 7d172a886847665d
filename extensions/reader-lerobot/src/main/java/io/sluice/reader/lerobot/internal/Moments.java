package io.sluice.reader.lerobot.internal;

import com.google.common.primitives.Doubles;

/** The least, the greatest, the mean and the spread of each number of a feature, over some frames. */
final class Moments {
    private static final int COUNT = 0;
    private static final int MIN = 1;
    private static final int MAX = 2;
    private static final int MEAN = 3;
    private static final int SQUARES = 4;
    private static final int STRIDE = 5;

    private double[] sums = new double[0];
    private int size;
    private boolean isSpoiled;

    void add(int place, double number) {
        merge(place, 1, number, number, number, 0);
    }

    /** Adds those of other frames. */
    void add(Moments other) {
        add(other, Math.max(1, other.size));
    }

    private void add(Moments other, int width) {
        isSpoiled |= other.isSpoiled;
        double[] more = other.sums;
        for (int place = 0, at = 0; place < other.size; place++, at += STRIDE) {
            if (more[at + COUNT] > 0) {
                merge(
                        place % width,
                        more[at + COUNT],
                        more[at + MIN],
                        more[at + MAX],
                        more[at + MEAN],
                        more[at + SQUARES]);
            }
        }
    }

    /** Chan's update, which does not cancel as a sum of squares does. */
    private void merge(int place, double count, double min, double max, double mean, double squares) {
        int at = place * STRIDE;
        if (place >= size) {
            size = place + 1;
            sums = Doubles.ensureCapacity(sums, at + STRIDE, at / 2);
        }
        double before = sums[at + COUNT];
        double distance = mean - sums[at + MEAN];
        double share = count / (before + count);
        sums[at + COUNT] += count;
        sums[at + MIN] = before == 0 ? min : Math.min(sums[at + MIN], min);
        sums[at + MAX] = before == 0 ? max : Math.max(sums[at + MAX], max);
        sums[at + MEAN] += distance * share;
        sums[at + SQUARES] += squares + distance * before * distance * share;
    }

    /** The same along a last axis of some length. */
    Moments along(int width) {
        Moments folded = new Moments();
        folded.add(this, width);
        return folded;
    }

    /** Notes a value that is no finite number. Writers disagree on the statistics of such a feature. */
    void spoil() {
        isSpoiled = true;
    }

    boolean isSpoiled() {
        return isSpoiled;
    }

    int size() {
        return size;
    }

    long count(int place) {
        return (long) sums[place * STRIDE + COUNT];
    }

    double min(int place) {
        return sums[place * STRIDE + MIN];
    }

    double max(int place) {
        return sums[place * STRIDE + MAX];
    }

    double mean(int place) {
        return sums[place * STRIDE + MEAN];
    }

    double variance(int place) {
        return sums[place * STRIDE + SQUARES] / sums[place * STRIDE + COUNT];
    }
}
