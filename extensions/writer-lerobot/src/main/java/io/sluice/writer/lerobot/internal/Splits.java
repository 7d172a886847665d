package io.sluice.writer.lerobot.internal;

import io.sluice.FileOptions;
import io.sluice.Settings;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;

/** Deals episodes to splits at random, but only to those that are behind their share, since episodes are few. */
final class Splits {
    private final List<String> roots;
    private final double[] shares;
    private final double[] owed;
    private final SplittableRandom random;

    Splits(Settings settings, int part) {
        roots = rootsOf(settings);
        shares = settings.find(FileOptions.SPLIT).orElse(Map.of("", 1.0)).values().stream()
                .mapToDouble(Double::doubleValue)
                .toArray();
        owed = new double[shares.length];
        random = new SplittableRandom(settings.find(FileOptions.SPLIT_SEED).orElse(0L) + ((long) part << Integer.SIZE));
    }

    /** The folder of each dataset, such as {@code /train}; without splits, one that is empty. */
    static List<String> rootsOf(Settings settings) {
        return settings.find(FileOptions.SPLIT)
                .map(split -> split.keySet().stream().map(name -> "/" + name).toList())
                .orElse(List.of(""));
    }

    String next() {
        int pick = 0;
        double total = 0;
        for (int split = 0; split < shares.length; split++) {
            owed[split] += shares[split];
            if (owed[split] > 0) {
                total += owed[split];
                pick = random.nextDouble() * total < owed[split] ? split : pick;
            }
        }
        owed[pick]--;
        return roots.get(pick);
    }
}
