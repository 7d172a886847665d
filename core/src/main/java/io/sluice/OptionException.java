package io.sluice;

import static java.util.stream.Collectors.joining;

import io.sluice.internal.options.NearestName;
import io.sluice.spi.Messages;
import java.util.Collection;

/** A request that cannot be met as it stands: an unknown option, column or plugin, or a bad value. */
public final class OptionException extends SluiceException {
    private static final long serialVersionUID = 1;
    private static final int MOST_LISTED = 40;

    public OptionException(String message) {
        super(message, null);
    }

    public OptionException(String message, Throwable cause) {
        super(message, cause);
    }

    /** Refuses a name, suggesting the nearest known one and listing them. */
    public static OptionException unknown(String what, String name, Collection<String> known) {
        String suggestion = NearestName.among(known, name)
                .map(near -> "; did you mean " + Messages.quote(near) + "?")
                .orElse(".");
        String listed =
                known.stream().limit(MOST_LISTED).map(Messages::printable).collect(joining(", "));
        String rest = known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more" : "";
        String choices = known.isEmpty() ? " There are none." : " The choices are: " + listed + rest;
        return new OptionException("unknown " + what + " " + Messages.quote(name) + suggestion + choices);
    }
}
