package io.sluice.reader.lerobot.internal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.sluice.SluiceException;
import io.sluice.StorageException;
import io.sluice.data.Video;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.mp4.FrameTimes;
import io.sluice.support.mp4.Mp4;
import io.sluice.support.mp4.Probe;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Holds one camera's files to its episodes, by their headers. */
final class VideoCheck {
    private final DatasetCheck check;
    private final Faults faults;
    private final String camera;
    private final Consumer<String> warnings;

    private String path = "";
    private Header header = Header.UNREAD;

    /** @param times when its pictures are shown, if that can be told */
    private record Header(Optional<String> fault, Optional<double[]> times) {
        static final Header UNREAD = new Header(Optional.empty(), Optional.empty());

        static Header failing(String fault) {
            return new Header(Optional.of(fault), Optional.empty());
        }
    }

    VideoCheck(DatasetCheck check, String camera, Consumer<String> warnings) {
        this.check = check;
        this.camera = camera;
        this.warnings = warnings;
        faults = check.faults();
    }

    void run() {
        Video previous = null;
        for (Episode episode : check.chosen().values()) {
            Video video;
            try {
                video = requireNonNull(
                        check.dataset().video(check.dataset().metadata().row(episode.row()), camera));
            } catch (SluiceException e) {
                faults.add(
                        episode.index(),
                        "unnamed " + camera,
                        "the metadata does not say where " + Messages.quote(camera) + " is: "
                                + check.inside(String.valueOf(e.getMessage())));
                continue;
            }
            checkFile(episode, video);
            if (check.info().sharesFiles()) {
                checkSpan(episode, video, previous);
            }
            previous = video;
        }
    }

    private void checkFile(Episode episode, Video video) {
        String file = requireNonNull(video.path());
        if (!file.equals(path)) {
            path = file;
            header = readHeader();
        }
        // Where each episode has a file of its own, a run of them is one fault.
        header.fault()
                .ifPresent(text -> faults.add(
                        episode.index(),
                        check.info().sharesFiles() ? text : text.replace(check.inside(path), camera),
                        text));
        header.times()
                .ifPresent(times -> checkTimes(
                        episode, requireNonNullElse(video.fromS(), 0.0), requireNonNull(video.fps()), times));
    }

    private Header readHeader() {
        String name = check.inside(path);
        try {
            Optional<Location> found =
                    DatasetFiles.optional(check.dataset().root().location().at(path));
            if (found.isEmpty()) {
                return Header.failing(name + " is missing");
            }
            FrameTimes times = new FrameTimes();
            Probe probe;
            try (RandomAccess file = found.get().open()) {
                probe = Mp4.probe(file, name, check.limits(), times);
            }
            if (probe.timing().frameCount() == null) {
                warnings.accept(Messages.printable(name)
                        + ": its frames are not checked, since it has no MP4 header that tells their times");
                return Header.UNREAD;
            }
            return new Header(sizeFault(name, probe.coding()), Optional.of(times.sorted()));
        } catch (IOException e) {
            return Header.failing(check.failure(path, new StorageException(name, e)));
        } catch (SluiceException e) {
            return Header.failing(check.failure(path, e));
        }
    }

    /** Channels come first in some datasets and last in others, whatever the names say. */
    private Optional<String> sizeFault(String name, Probe.Coding coding) {
        List<Long> shape = requireNonNull(check.info().features().get(camera)).shape();
        Integer height = coding.height();
        Integer width = coding.width();
        if (height == null
                || width == null
                || Collections.indexOfSubList(shape, List.of(height.longValue(), width.longValue())) >= 0) {
            return Optional.empty();
        }
        return Optional.of(
                name + " is " + height + " high and " + width + " wide, but info.json gives the shape " + shape);
    }

    private void checkSpan(Episode episode, Video video, @Nullable Video previous) {
        double from = requireNonNull(video.fromS());
        double to = requireNonNull(video.toS());
        double halfFrame = 0.5 / check.info().fps();
        String span = "its span of " + Messages.quote(camera) + ", from " + Faults.number(from) + " to "
                + Faults.number(to) + " s, ";
        if (!(Math.abs(to - from - episode.length() / check.info().fps()) <= halfFrame)) {
            faults.add(
                    episode.index(),
                    "span " + camera,
                    span + "has " + Math.round((to - from) * check.info().fps()) + " frames, but its length is "
                            + episode.length());
        }
        if (previous != null
                && path.equals(previous.path())
                && from + halfFrame < requireNonNull(previous.toS())
                && to - halfFrame > requireNonNull(previous.fromS())) {
            faults.add(episode.index(), "overlap " + camera, span + "overlaps that of the episode before");
        }
    }

    private void checkTimes(Episode episode, double from, double pictureRate, double[] times) {
        String name = check.inside(path);
        double fps = check.info().fps();
        double end = times.length == 0 ? Double.NEGATIVE_INFINITY : times[times.length - 1] + 0.5 / fps;
        long missed = 0;
        String firstMiss = "";
        boolean isShifted = false;
        long frame = 0;
        for (; frame < episode.length(); frame++) {
            double wanted = from + (float) (frame / fps);
            if (!(wanted <= end)) {
                break;
            }
            int nearest = nearest(times, wanted);
            // The loader compares both as float32.
            if (Math.abs((float) wanted - (float) times[nearest]) > DatasetCheck.TOLERANCE_S) {
                if (missed++ == 0) {
                    firstMiss = "(the nearest to " + Faults.number(wanted) + " s is at " + Faults.number(times[nearest])
                            + " s) for frame " + frame;
                }
            } else {
                isShifted |= nearest != Math.round(wanted * pictureRate);
            }
        }
        if (frame < episode.length()) {
            faults.add(
                    episode.index(),
                    "short " + camera,
                    name + " is too short: it ends after " + frame + " of the episode's " + episode.length()
                            + " frames");
        } else if (!check.info().sharesFiles() && Math.round(times.length * fps / pictureRate) > episode.length()) {
            faults.add(
                    episode.index(),
                    "span " + camera,
                    name + " has " + times.length + " frames, but the episode's length is " + episode.length());
        }
        if (missed > 0) {
            faults.add(
                    episode.index(),
                    "grid " + camera,
                    name + " has no picture within 0.1 ms " + firstMiss + Faults.andMore(missed));
        } else if (isShifted) {
            faults.add(
                    episode.index(),
                    "rate " + camera,
                    name + " does not have " + Faults.number(pictureRate)
                            + " pictures in each second up to this episode, and LeRobot finds one by its number");
        }
    }

    private static int nearest(double[] times, double wanted) {
        int found = Arrays.binarySearch(times, wanted);
        int after = found >= 0 ? found : Math.min(-found - 1, times.length - 1);
        return after > 0 && wanted - times[after - 1] < times[after] - wanted ? after - 1 : after;
    }
}
