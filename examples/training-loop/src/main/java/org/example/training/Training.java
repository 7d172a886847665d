package org.example.training;

import io.sluice.Cursor;
import io.sluice.Pipeline;
import io.sluice.Sluice;
import io.sluice.data.Block;
import java.util.Arrays;

/** Fits {@code y = a * x1 + b * x2} to the table that the argument names. */
public final class Training {
    private static final int EPOCHS = 20;
    private static final int BATCH_ROWS = 32;
    private static final float RATE = 0.5f;

    private Training() {}

    public static void main(String[] args) {
        System.out.println(Arrays.toString(fit(Sluice.read(args[0]))));
    }

    static float[] fit(Pipeline table) {
        float[] weights = new float[2];
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            try (Cursor<Block> batches = table.distinct().shuffle(epoch).batches(BATCH_ROWS)) {
                batches.forEachRemaining(batch -> step(
                        weights,
                        batch.tensor("x1", "x2").floats(),
                        batch.tensor("y").floats()));
            }
        }
        return weights;
    }

    /** One step of gradient descent. The features are in row-major order. */
    private static void step(float[] weights, float[] features, float[] labels) {
        float[] before = weights.clone();
        for (int row = 0; row < labels.length; row++) {
            float error = before[0] * features[2 * row] + before[1] * features[2 * row + 1] - labels[row];
            weights[0] -= RATE * error * features[2 * row] / labels.length;
            weights[1] -= RATE * error * features[2 * row + 1] / labels.length;
        }
    }
}
