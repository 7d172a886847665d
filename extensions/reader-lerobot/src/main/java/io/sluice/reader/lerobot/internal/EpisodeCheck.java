package io.sluice.reader.lerobot.internal;

import io.sluice.data.Block;
import io.sluice.data.BooleanColumn;
import io.sluice.data.Column;
import io.sluice.data.FixedColumn;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.Supplier;

/** Checks the frames of one episode as they come, and sums up their numbers. */
final class EpisodeCheck {
    private final DatasetCheck check;
    private final Episode episode;
    private final Optional<Set<Long>> tasks;
    private final Map<String, Moments> moments = new LinkedHashMap<>();
    private final Map<String, Repeated> faultByKind = new LinkedHashMap<>();
    private long count;
    private OptionalLong firstIndex;
    private double origin = Double.NaN;

    /** A fault as its first frame has it. */
    private static final class Repeated {
        final String text;
        long frames;
        long lastFrame = -1;

        Repeated(String text) {
            this.text = text;
        }
    }

    /** @param before its frames that lay elsewhere */
    EpisodeCheck(DatasetCheck check, Episode episode, Optional<Set<Long>> tasks, FrameCheck.Found before) {
        this.check = check;
        this.episode = episode;
        this.tasks = tasks;
        count = before.count();
        firstIndex = before.firstIndex();
    }

    Episode episode() {
        return episode;
    }

    Map<String, Moments> moments() {
        return moments;
    }

    void add(StoredFeatures features, Block frames) {
        forIntegers(features, frames, "frame_index", this::checkFrameIndex);
        forIntegers(features, frames, "index", this::checkIndex);
        forIntegers(features, frames, "task_index", this::checkTask);
        if (features.hasFloats("timestamp")) {
            checkTimes((FixedColumn) frames.column("timestamp"));
        }
        features.numbers().forEach((name, shape) -> addNumbers(name, shape, frames.column(name)));
        features.images().forEach(name -> checkImages(name, (StructColumn) frames.column(name)));
        count += frames.rowCount();
    }

    FrameCheck.Found finish() {
        faultByKind.forEach(
                (kind, fault) -> check.faults().add(episode.index(), kind, fault.text + Faults.andMore(fault.frames)));
        return new FrameCheck.Found(count, firstIndex);
    }

    private void fault(String kind, long frame, Supplier<String> text) {
        Repeated fault = faultByKind.computeIfAbsent(kind, unused -> new Repeated(text.get() + " in frame " + frame));
        fault.frames += fault.lastFrame == frame ? 0 : 1;
        fault.lastFrame = frame;
    }

    private interface IntegerCheck {
        void accept(long frame, long value);
    }

    private void forIntegers(StoredFeatures features, Block frames, String name, IntegerCheck each) {
        if (features.hasIntegers(name)) {
            FixedColumn values = (FixedColumn) frames.column(name);
            for (int row = 0; row < values.size(); row++) {
                if (!values.isNull(row)) {
                    each.accept(count + row, values.getLong(row));
                }
            }
        }
    }

    private void checkFrameIndex(long frame, long value) {
        if (value != frame) {
            fault("frame_index", frame, () -> "frame_index does not count up from 0: it is " + value);
        }
    }

    private void checkIndex(long frame, long value) {
        if (firstIndex.isEmpty()) {
            firstIndex = OptionalLong.of(value - frame);
        }
        long expected = firstIndex.getAsLong() + frame;
        if (value != expected) {
            fault("index", frame, () -> "index is " + value + ", not " + expected + ",");
        }
    }

    private void checkTask(long frame, long value) {
        if (tasks.isPresent() && !tasks.get().contains(value)) {
            fault("task " + value, frame, () -> "there is no task for the task_index " + value);
        }
    }

    private void checkTimes(FixedColumn times) {
        for (int row = 0; row < times.size(); row++) {
            if (times.isNull(row)) {
                continue;
            }
            double time = times.getDouble(row);
            double elapsed = (count + row) / check.info().fps();
            if (!Double.isFinite(origin)) {
                // Only a video is looked up by time.
                origin = check.info().cameras().isEmpty() ? time - elapsed : 0;
            }
            double expected = origin + elapsed;
            double rounding = times.type().equals(Type.FLOAT64) ? 0 : Math.ulp((float) expected);
            if (!(Math.abs(time - expected) <= DatasetCheck.TOLERANCE_S + rounding)) {
                fault(
                        "timestamp",
                        count + row,
                        () -> "the times have a gap or drift: timestamp is " + Faults.number(time) + ", not "
                                + Faults.number(expected) + ",");
            }
        }
    }

    private void addNumbers(String name, List<Long> shape, Column values) {
        for (int row = 0; row < values.size(); row++) {
            addPart(name, shape, count + row, values, row, /* axis= */ 0, /* place= */ 0);
        }
    }

    /** Adds a row of one level of a frame's lists. Its place counts the rows of that level in the frame. */
    private void addPart(String name, List<Long> shape, long frame, Column level, int row, int axis, int place) {
        if (level.isNull(row)) {
            spoil(name, "null", frame, "has a null");
        } else if (!(level instanceof ListColumn lists)) {
            addRun(name, frame, level, row, row + 1, place);
        } else if (lists.end(row) - lists.start(row) != shape.get(axis)) {
            spoil(
                    name,
                    "shape",
                    frame,
                    "has " + (lists.end(row) - lists.start(row)) + " values, where its shape is " + shape + ",");
        } else {
            int first = place * (lists.end(row) - lists.start(row));
            if (axis + 1 == shape.size()) {
                addRun(name, frame, lists.elements(), lists.start(row), lists.end(row), first);
                return;
            }
            for (int at = lists.start(row); at < lists.end(row); at++) {
                addPart(name, shape, frame, lists.elements(), at, axis + 1, first + at - lists.start(row));
            }
        }
    }

    private void addRun(String name, long frame, Column numbers, int from, int to, int place) {
        Moments sums = momentsOf(name);
        for (int at = from; at < to; at++) {
            if (numbers.isNull(at)) {
                spoil(name, "null", frame, "has a null");
                continue;
            }
            double number = numberAt(numbers, at);
            if (Double.isFinite(number)) {
                sums.add(place + at - from, number);
            } else if (StoredFeatures.isLearned(name)) {
                spoil(name, "NaN", frame, "has NaN or infinity");
            } else {
                sums.spoil();
            }
        }
    }

    private Moments momentsOf(String name) {
        return moments.computeIfAbsent(name, unused -> new Moments());
    }

    private static double numberAt(Column numbers, int at) {
        if (numbers instanceof BooleanColumn flags) {
            return flags.getBoolean(at) ? 1 : 0;
        }
        FixedColumn fixed = (FixedColumn) numbers;
        if (fixed.type().kind().isFloat()) {
            return fixed.getDouble(at);
        }
        long integer = fixed.getLong(at);
        return integer < 0 && fixed.type().kind().isUnsigned() ? integer + 0x1p64 : (double) integer;
    }

    private void spoil(String name, String kind, long frame, String problem) {
        momentsOf(name).spoil();
        fault(kind + " " + name, frame, () -> Messages.quote(name) + " " + problem);
    }

    private void checkImages(String name, StructColumn images) {
        Column bytes = images.flatten(Schema.of(images.type().fields()).require("bytes"));
        for (int row = 0; row < bytes.size(); row++) {
            if (!(bytes.get(row) instanceof byte[] image && image.length > 0)) {
                fault("image " + name, count + row, () -> Messages.quote(name) + " has no image");
            }
        }
    }
}
