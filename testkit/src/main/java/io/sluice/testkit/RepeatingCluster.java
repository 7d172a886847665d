package io.sluice.testkit;

import io.sluice.spi.Cluster;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** A cluster at its worst: it ships everything as bytes, runs the last task first, and runs each task twice. */
public final class RepeatingCluster implements Cluster {
    @Override
    public <T extends Serializable> List<T> run(int count, Task<T> task) {
        List<T> results = new ArrayList<>();
        try {
            for (int number = count - 1; number >= 0; number--) {
                T first = Shipping.copyOf(task).run(number);
                T second = Shipping.copyOf(task).run(number);
                results.add(0, Shipping.copyOf(number % 2 == 0 ? first : second));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return results;
    }
}
