package io.sluice;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.ImmutableList;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.stream.Stream;

/** The faults that {@link Pipeline#check()} found in a dataset. Its message has a line for each. */
public final class CheckException extends DataException {
    private static final long serialVersionUID = 1;

    private final ImmutableList<String> faults;

    public CheckException(String summary, List<String> faults) {
        super(Stream.concat(Stream.of(summary), faults.stream())
                .map(Messages::printable)
                .collect(joining("\n  ")));
        this.faults = ImmutableList.copyOf(faults);
    }

    /** Each says where it is, such as in which episodes. */
    public List<String> faults() {
        return faults;
    }
}
