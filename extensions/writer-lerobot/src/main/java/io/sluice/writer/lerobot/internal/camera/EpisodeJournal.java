package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.sluice.OptionException;
import io.sluice.spi.Draft;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.Manifest;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.Staging;
import io.sluice.video.ffmpeg.Packet;
import io.sluice.video.ffmpeg.Track;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Stages the video of each episode that was encoded, and records it, so that a later run need not encode it again. */
final class EpisodeJournal {
    private static final String VERSION =
            requireNonNullElse(EpisodeJournal.class.getPackage().getImplementationVersion(), "unpackaged");

    /** One line: the run, the staged file, the digest of its footage, and its checksum. */
    private record Line(String run, String file, String footage, String sha256) {
        @Override
        public String toString() {
            return String.join(" ", run, file, footage, sha256);
        }
    }

    private final Staging staging;
    private final String run;
    private final Map<String, Line> lineByFile = new HashMap<>();
    private final int keptEpisodes;

    /** Keeps the videos of an earlier run that are whole, and discards all else that it left. */
    EpisodeJournal(Staging staging, String resumeKey) throws IOException {
        this.staging = staging;
        run = digest(VERSION + " " + resumeKey);
        List<String> lines = staging.journal();
        for (String text : lines) {
            List<String> fields = Splitter.on(' ').splitToList(text);
            if (fields.size() != 4 || !fields.get(0).equals(run)) {
                throw refusal("the inputs, the options or Sluice's version have");
            }
            lineByFile.put(fields.get(1), new Line(run, fields.get(1), fields.get(2), fields.get(3)));
        }
        for (Line line : List.copyOf(lineByFile.values())) {
            if (!isWhole(line)) {
                lineByFile.remove(line.file());
            }
        }
        staging.rewind(lineByFile.isEmpty() ? 0 : lines.size(), Set.copyOf(lineByFile.keySet()));
        keptEpisodes = (int) lineByFile.keySet().stream()
                .map(file -> file.substring(0, file.indexOf('.')))
                .distinct()
                .count();
    }

    private static String digest(String text) {
        return Hashing.murmur3_128().hashUnencodedChars(text).toString();
    }

    private OptionException refusal(String change) {
        return new OptionException("cannot resume " + Messages.location(staging.location()) + ": " + change
                + " changed since the interrupted run; run without --resume to start over");
    }

    private boolean isWhole(Line line) throws IOException {
        try (RandomAccess file = staging.open(line.file())) {
            return Manifest.sha256Of(file).equals(line.sha256());
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    int keptEpisodes() {
        return keptEpisodes;
    }

    /** It has no folder of its own, which would be left in the output. What stands before the dot names the episode. */
    private static String fileOf(Feature camera, int episode) {
        return "/episode-" + digest(camera.root()) + "-" + episode + "." + digest(camera.key());
    }

    boolean has(Feature camera, int episode) {
        return lineByFile.containsKey(fileOf(camera, episode));
    }

    void save(Feature camera, int episode, FootageDigest footage, EncodedEpisode video) throws IOException {
        String file = fileOf(camera, episode);
        Draft draft = staging.create(file);
        DraftOutput bytes = new DraftOutput(draft, /* keepsChecksum= */ true);
        DataOutputStream out = new DataOutputStream(bytes);
        out.writeUTF(video.method().name());
        write(video.track(), out);
        video.stats().writeTo(out);
        out.writeInt(video.packets().size());
        for (Spool.Entry packet : video.packets()) {
            out.writeLong(packet.time());
            out.writeUTF(packet.role().name());
            out.writeInt(packet.size());
            out.write(video.spool().get(packet).bytes());
        }
        bytes.drain();
        draft.seal();
        Line line = new Line(run, file, footage.toString(), bytes.sha256());
        staging.record(line.toString());
        lineByFile.put(file, line);
    }

    EncodedEpisode load(Feature camera, int episode, FootageDigest footage, Spool spool) throws IOException {
        String file = fileOf(camera, episode);
        if (!requireNonNull(lineByFile.get(file)).footage().equals(footage.toString())) {
            throw refusal("the pictures of camera " + Messages.quote(camera.key()) + " have");
        }
        try (RandomAccess bytes = staging.open(file)) {
            DataInputStream in = new DataInputStream(new BufferedInputStream(streamOf(bytes)));
            Camera.Method method = Camera.Method.valueOf(in.readUTF());
            Track track = readTrack(in);
            PictureStats stats = PictureStats.readFrom(in);
            List<Spool.Entry> packets = new ArrayList<>();
            for (int left = in.readInt(); left > 0; left--) {
                long time = in.readLong();
                Packet.Role role = Packet.Role.valueOf(in.readUTF());
                packets.add(spool.add(new Packet(in.readNBytes(in.readInt()), time, role)));
            }
            return new EncodedEpisode(method, track, stats, packets, spool);
        }
    }

    private static InputStream streamOf(RandomAccess file) throws IOException {
        long size = file.size();
        return new InputStream() {
            private long position;

            @Override
            public int read() throws IOException {
                return position == size ? -1 : Byte.toUnsignedInt(file.read(position++, 1)[0]);
            }

            @Override
            public int read(byte[] target, int offset, int most) throws IOException {
                if (position == size) {
                    return -1;
                }
                int count = (int) Math.min(most, size - position);
                file.read(position, target, offset, count);
                position += count;
                return count;
            }
        };
    }

    private static void write(Track track, DataOutputStream out) throws IOException {
        out.writeUTF(track.codec());
        out.writeUTF(track.pixelFormat());
        out.writeInt(track.width());
        out.writeInt(track.height());
        out.writeInt(track.colours().matrix());
        out.writeInt(track.colours().primaries());
        out.writeInt(track.colours().transfer());
        out.writeBoolean(track.colours().isFullRange());
        out.writeUTF(track.parameters());
    }

    private static Track readTrack(DataInputStream in) throws IOException {
        return new Track(
                in.readUTF(),
                in.readUTF(),
                in.readInt(),
                in.readInt(),
                new Track.Colours(in.readInt(), in.readInt(), in.readInt(), in.readBoolean()),
                in.readUTF());
    }

    void discard() throws IOException {
        for (String file : lineByFile.keySet()) {
            staging.discard(file);
        }
        lineByFile.clear();
    }
}
