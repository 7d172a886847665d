package io.sluice.writer.lerobot.internal;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.WriteOptions;
import io.sluice.WriteResult;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.Messages;
import io.sluice.spi.Sink;
import io.sluice.spi.Staging;
import io.sluice.spi.WriteRequest;
import io.sluice.writer.lerobot.LerobotWriteOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One write. A part stages its videos as they will stay, and its frames in a provisional table. The commit numbers the
 * episodes, frames and tasks of all parts, and writes the tables and the metadata.
 */
final class LerobotSink implements Sink {
    private final WriteRequest request;
    private final Staging staging;
    private @Nullable LerobotPart part;

    LerobotSink(WriteRequest request) throws IOException {
        this.request = request;
        Settings settings = request.settings();
        staging = request.stage(new Staging.Terms(
                settings.get(WriteOptions.OVERWRITE), settings.get(FileOptions.RESUME), Layout::isOwn, note -> {}));
    }

    @Override
    public Part part(int number) throws IOException {
        part = new LerobotPart(request, staging, number);
        return part;
    }

    @Override
    public WriteResult commit(List<Receipt> receipts) throws IOException {
        List<PartReceipt> parts = receipts.stream().map(PartReceipt.class::cast).toList();
        checkWhole(parts);
        Summary summary = new Summary(parts);
        List<String> files = new ArrayList<>();
        Set<String> tasks = new HashSet<>();
        long bytes = 0;
        for (String root : Splits.rootsOf(request.settings())) {
            List<Recorded> recorded = parts.stream()
                    .map(each -> each.byRoot().get(root))
                    .filter(Objects::nonNull)
                    .toList();
            if (recorded.isEmpty()) {
                throw new DataException(
                        root.isEmpty()
                                ? "there is no episode with a frame, so there is nothing to write"
                                : "the split " + Messages.quote(root.substring(1))
                                        + " gets no episode; give it a larger share");
            }
            DatasetAssembly dataset = new DatasetAssembly(request, staging, root, recorded);
            for (EncodedFile file : dataset.write(summary)) {
                files.add(file.name());
                bytes += file.bytes();
            }
            for (Recorded each : recorded) {
                tasks.addAll(each.tasks());
                each.reels().values().forEach(reel -> files.addAll(reel.files()));
                bytes += each.reels().values().stream()
                        .mapToLong(reel -> reel.bytes())
                        .sum();
            }
        }
        for (String task :
                request.settings().get(LerobotWriteOptions.RENAME_TASK).keySet()) {
            if (!tasks.contains(task)) {
                throw OptionException.unknown("task", task, new TreeSet<>(tasks));
            }
        }
        if (part != null) {
            part.discardJournal();
        }
        closePart();
        staging.publish(List.of(), "");
        staging.close();
        return new WriteResult(
                staging.location(),
                files.stream().map(name -> staging.location() + name).toList(),
                parts.stream().mapToLong(PartReceipt::rows).sum(),
                bytes,
                0,
                summary.notes());
    }

    /** Shards of a table end anywhere. */
    private static void checkWhole(List<PartReceipt> parts) {
        List<PartReceipt> ofFrames =
                parts.stream().filter(each -> !each.edges().isEmpty()).toList();
        for (int next = 1; next < ofFrames.size(); next++) {
            String last = ofFrames.get(next - 1).edges().get(1);
            if (last.equals(ofFrames.get(next).edges().get(0))) {
                throw new DataException("the frames of " + last
                        + " lie in two shards; read a row for each episode, or write on one machine");
            }
        }
    }

    private void closePart() throws IOException {
        if (part != null) {
            part.close();
        }
    }

    @Override
    public void abort() throws IOException {
        try (staging) {
            closePart();
        }
    }
}
