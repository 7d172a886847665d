package io.sluice;

import static java.util.stream.Collectors.joining;

import io.sluice.internal.base.NearestName;
import io.sluice.internal.base.OptionText;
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
        return refuse("unknown " + what + " " + Messages.quote(name), name, known);
    }

    /**
     * As {@link #unknown}, for a word that may have run together with an option's value, which may be a credential.
     * Only the name at its start is repeated, and only if that reads as one.
     */
    @Experimental
    public static OptionException unknownOption(String what, String word, Collection<String> known) {
        String name = OptionText.nameIn(word, known);
        return name.isEmpty()
                ? refuse("unknown " + what + ", not repeated since it may hold a secret", name, known)
                : unknown(what, name, known);
    }

    private static OptionException refuse(String problem, String name, Collection<String> known) {
        String suggestion = NearestName.among(known, name)
                .map(near -> "; did you mean " + Messages.quote(near) + "?")
                .orElse(".");
        String listed =
                known.stream().limit(MOST_LISTED).map(Messages::printable).collect(joining(", "));
        String rest = known.size() > MOST_LISTED ? " and " + (known.size() - MOST_LISTED) + " more" : "";
        String choices = known.isEmpty() ? " There are none." : " The choices are: " + listed + rest;
        return new OptionException(problem + suggestion + choices);
    }
}
