package io.sluice.internal.base;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The names and shares of a dataset's splits. */
public final class Shares {
    /** A name is a folder's too, and {@code datasets} allows no other. */
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]\\w*");

    private static final double TOLERANCE = 1e-9;

    public static final String EXPECTED =
            "different names of letters, digits and _, other than all, with shares above 0"
                    + " that add up to 1, as in train=0.9,test=0.1";

    private Shares() {}

    /** Reads {@code train=0.9,test=0.1}, or the same in percent. */
    public static Map<String, Double> parse(String text) {
        Map<String, Double> shares = new LinkedHashMap<>();
        for (String item : OptionText.parseList(text)) {
            List<String> pair = Splitter.on('=').trimResults().splitToList(item);
            checkArgument(pair.size() == 2 && !shares.containsKey(pair.get(0)), "expected %s", EXPECTED);
            String share = pair.get(1);
            shares.put(
                    pair.get(0),
                    (share.endsWith("%")
                                    ? new BigDecimal(share.substring(0, share.length() - 1)).movePointLeft(2)
                                    : new BigDecimal(share))
                            .doubleValue());
        }
        return shares;
    }

    public static boolean areValid(Map<String, Double> shares) {
        Set<String> folded = new HashSet<>(Set.of("all"));
        return shares.keySet().stream()
                        .allMatch(name -> NAME.matcher(name).matches() && folded.add(name.toLowerCase(Locale.ROOT)))
                && shares.values().stream().allMatch(share -> share > 0)
                && Math.abs(shares.values().stream()
                                        .mapToDouble(Double::doubleValue)
                                        .sum()
                                - 1)
                        < TOLERANCE;
    }
}
