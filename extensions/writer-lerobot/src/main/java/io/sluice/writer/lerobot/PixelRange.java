package io.sluice.writer.lerobot;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.base.Splitter;
import io.sluice.Experimental;
import java.util.List;

/** The samples that stand for black and for white in colour pictures that are not of 8 bits. */
@Experimental
public record PixelRange(double black, double white) {
    public PixelRange {
        checkArgument(
                black < white && Double.isFinite(white - black), "expected a lower and a higher number, such as 0..1");
    }

    static PixelRange parse(String text) {
        List<String> bounds = Splitter.on("..").splitToList(text);
        checkArgument(bounds.size() == 2, "expected LOW..HIGH, such as 0..1");
        return new PixelRange(Double.parseDouble(bounds.get(0)), Double.parseDouble(bounds.get(1)));
    }

    @Override
    public String toString() {
        return black + ".." + white;
    }
}
