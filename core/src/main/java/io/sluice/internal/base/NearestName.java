package io.sluice.internal.base;

import java.util.Collection;
import java.util.Optional;

/** Finds what a mistyped name was meant to be. */
public final class NearestName {
    private static final int LONGEST_COMPARED = 200;

    private NearestName() {}

    public static Optional<String> among(Collection<String> known, String typed) {
        String wanted = OptionText.key(typed);
        String best = null;
        int bestDistance = (wanted.length() + 2) / 3 + 1;
        for (String candidate : known) {
            String key = OptionText.key(candidate);
            boolean isComparable =
                    Math.abs(key.length() - wanted.length()) < bestDistance && key.length() <= LONGEST_COMPARED;
            int distance = isComparable ? distance(wanted, key) : bestDistance;
            if (distance < bestDistance && distance < Math.max(key.length(), wanted.length())) {
                best = candidate;
                bestDistance = distance;
            }
        }
        if (best != null || wanted.length() < 3) {
            return Optional.ofNullable(best);
        }
        return known.stream()
                .filter(candidate -> OptionText.key(candidate).contains(wanted))
                .findFirst();
    }

    /** The edits between two texts, where swapping neighbours counts as one. */
    private static int distance(String first, String second) {
        int[][] edits = new int[first.length() + 1][second.length() + 1];
        for (int i = 0; i <= first.length(); i++) {
            for (int j = 0; j <= second.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (first.charAt(i - 1) == second.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1
                        && j > 1
                        && first.charAt(i - 1) == second.charAt(j - 2)
                        && first.charAt(i - 2) == second.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[first.length()][second.length()];
    }
}
