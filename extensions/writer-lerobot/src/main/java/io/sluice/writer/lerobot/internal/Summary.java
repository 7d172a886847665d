package io.sluice.writer.lerobot.internal;

import io.sluice.spi.Messages;
import io.sluice.support.bytes.Amounts;
import io.sluice.writer.lerobot.internal.camera.Camera;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;

/** What a write tells its user. */
final class Summary {
    private final List<PartReceipt> parts;
    private final Set<String> nonFinite = new LinkedHashSet<>();
    private long episodes;
    private boolean keepsTimes;

    Summary(List<PartReceipt> parts) {
        this.parts = parts;
    }

    void add(FrameTable frames, Catalogue catalogue) {
        episodes += catalogue.episodes();
        keepsTimes |= frames.keepsTimes();
        nonFinite.addAll(frames.nonFinite());
    }

    private long clips(Camera.Method method) {
        return parts.stream()
                .flatMap(part -> part.byRoot().values().stream())
                .flatMap(recorded -> recorded.reels().values().stream())
                .flatMap(reel -> reel.takes().stream())
                .filter(take -> take.method() == method)
                .count();
    }

    private long sum(ToLongFunction<PartReceipt> count) {
        return parts.stream().mapToLong(count).sum();
    }

    List<String> notes() {
        List<String> facts = new ArrayList<>(List.of(Amounts.count(episodes, "episode")));
        tell(facts, clips(Camera.Method.ENCODED), "clip", " encoded as video, which is lossy (--pictures is not)");
        tell(facts, clips(Camera.Method.COPIED), "clip", " of video copied");
        tell(facts, clips(Camera.Method.TRANSCODED), "clip", " of video encoded again, which is lossy");
        tell(facts, clips(Camera.Method.IMAGES), "clip", " stored as images, without loss");
        tell(facts, sum(PartReceipt::resumed), "episode", " kept from the interrupted run");
        tell(facts, sum(PartReceipt::trimmedFrames), "idle frame", " trimmed");
        tell(facts, sum(PartReceipt::leftOut), "episode", " left out as empty or wholly idle");
        List<String> notes = new ArrayList<>(List.of(String.join("; ", facts)));
        if (keepsTimes) {
            notes.add("The source's times are kept as " + Layout.SOURCE_TIMESTAMP);
        }
        if (!nonFinite.isEmpty()) {
            notes.add("NaN or infinities are in " + Messages.printable(String.join(", ", nonFinite))
                    + ", and not in the statistics; sluice check lists their episodes");
        }
        return notes;
    }

    private static void tell(List<String> facts, long count, String noun, String rest) {
        if (count > 0) {
            facts.add(Amounts.count(count, noun) + rest);
        }
    }
}
