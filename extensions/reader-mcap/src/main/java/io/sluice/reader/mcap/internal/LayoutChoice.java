package io.sluice.reader.mcap.internal;

import io.sluice.reader.mcap.internal.codec.Codec;
import io.sluice.reader.mcap.internal.codec.RosCodec;
import io.sluice.reader.mcap.internal.codec.RosCodec.Fit;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.spi.Messages;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Of the layouts that a ROS type may have, finds the one that all of a topic's messages fit. */
final class LayoutChoice implements Codecs.Inference {
    private final Channel channel;
    private final List<RosCodec> possible;
    private final List<RosCodec> substitutes;
    private final Consumer<String> warnings;
    private final Map<RosCodec, Fit> worstFits = new LinkedHashMap<>();
    private boolean hasMessage;

    /** The substitutes count only if none of the others fits. */
    LayoutChoice(Channel channel, List<Codec> possible, List<RosCodec> substitutes, Consumer<String> warnings) {
        this.channel = channel;
        this.possible = possible.stream().map(RosCodec.class::cast).toList();
        this.substitutes = substitutes;
        this.warnings = warnings;
        Stream.concat(this.possible.stream(), substitutes.stream()).forEach(codec -> worstFits.put(codec, Fit.EXACT));
    }

    @Override
    public void add(Message message) {
        hasMessage = true;
        worstFits.replaceAll(
                (codec, worst) -> worst == Fit.NONE ? worst : Collections.min(List.of(worst, codec.fitOf(message))));
    }

    private List<RosCodec> bestOf(List<RosCodec> codecs) {
        Fit best = codecs.stream()
                .map(worstFits::get)
                .max(Comparator.naturalOrder())
                .orElse(Fit.NONE);
        return codecs.stream()
                .filter(codec -> best != Fit.NONE && worstFits.get(codec) == best)
                .toList();
    }

    @Override
    public Codec codec() {
        String topic = "the topic " + Messages.quote(channel.topic());
        String type = Messages.quote(channel.definition().name());
        List<RosCodec> fitting = bestOf(possible);
        if (!hasMessage || fitting.size() == 1) {
            return fitting.get(0);
        }
        if (fitting.isEmpty() && bestOf(substitutes).size() == 1) {
            warnings.accept(topic + " does not fit the recording's definition of " + type
                    + "; read it by the known one, which all its messages fit");
            return bestOf(substitutes).get(0);
        }
        if (possible.size() == 1) {
            // Decoding will say which message does not fit, and how.
            return possible.get(0);
        }
        warnings.accept(topic + " stays bytes: its messages do not tell which release's " + type
                + " they are; set msgPath to a folder with its .msg file");
        return Codec.BYTES;
    }
}
