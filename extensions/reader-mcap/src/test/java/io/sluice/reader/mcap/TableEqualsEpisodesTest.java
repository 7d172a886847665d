package io.sluice.reader.mcap;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import io.sluice.Pipeline;
import io.sluice.Setting;
import io.sluice.Sluice;
import io.sluice.data.Row;
import io.sluice.data.Video;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random recordings and options. A low {@code maxCellBytes} makes a table pass them a few messages at a time. */
class TableEqualsEpisodesTest {
    private static final int SEEDS = Integer.getInteger("seeds", 200);
    private static final List<String> TOPICS = List.of("/ros", "/joints", "/tf", "/some", "/cam");
    private static final List<String> FIELDS = List.of(
            "r=/ros.x",
            "r0=/ros.pair[-1]",
            "elbow=/joints.position[elbow]",
            "finger=/joints.position[finger]",
            "j=/joints",
            "tf=/tf.transforms",
            "hand=/tf.transforms[hand].x",
            "a=/some.a",
            "b=/some.b[1]");

    @TempDir
    Path dir;

    private Random random = new Random(0);
    private boolean filmsPackets;

    @Test
    void aTableIsItsEpisodesExploded() throws IOException {
        int compared = 0;
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new Random(seed * 7919L);
            Path file = recording().saveIn(dir);
            List<String> options = options();
            String what = "seed " + seed + " with " + options;
            List<String> expectedWarnings = new ArrayList<>();
            List<String> warnings = new ArrayList<>();
            Pipeline episodes = read(file, options).listener(Tape.into(expectedWarnings));
            options.addAll(List.of("table=true", "maxCellBytes=" + oneOf(12_000, 12_000, 50_000, 1 << 26)));
            Pipeline table = read(file, options).listener(Tape.into(warnings));
            List<String> expected;
            try {
                expected = exploded(episodes);
            } catch (DataException e) {
                // Only a table can hold a null for a picture.
                if (!String.valueOf(e.getMessage()).contains("has no frame")) {
                    assertThatThrownBy(table::check, "%s: %s", what, e).isInstanceOf(DataException.class);
                }
                continue;
            }
            List<String> rows = table.materialize().stream()
                    .map(TableEqualsEpisodesTest::shown)
                    .toList();
            for (int i = 0; i < Math.min(rows.size(), expected.size()); i++) {
                assertThat(rows.get(i)).as(what).isEqualTo(expected.get(i));
            }
            assertThat(rows.size()).as(what).isEqualTo(expected.size());
            assertThat(warnings).as(what).containsExactlyInAnyOrderElementsOf(expectedWarnings);
            compared += rows.isEmpty() ? 0 : 1;
        }
        assertThat(compared).isGreaterThan(SEEDS / 2);
    }

    private static Pipeline read(Path file, List<String> options) {
        return Sluice.read(
                file,
                options.stream()
                        .map(option -> option.split("=", 2))
                        .map(pair -> Setting.of(pair[0], pair[1]))
                        .toArray(Setting[]::new));
    }

    private static String shown(Row row) {
        return row.schema().names().stream()
                .map(name ->
                        name + "=" + (row.get(name) instanceof byte[] bytes ? Arrays.toString(bytes) : row.get(name)))
                .collect(joining(" "));
    }

    private static List<String> exploded(Pipeline episodes) {
        List<String> rows = new ArrayList<>();
        for (Row episode : episodes.materialize()) {
            List<Row> records = episode.getList("records", Row.class);
            List<byte[]> frames = episode.schema().indexOf("videos") < 0
                    ? null
                    : episode.get("videos.cam", Video.class).frames();
            for (int i = 0; i < records.size(); i++) {
                rows.add("episode_index=" + episode.get("episode_index") + " " + shown(records.get(i))
                        + (frames == null ? "" : " cam=" + Arrays.toString(frames.get(i))));
            }
        }
        return rows;
    }

    @SafeVarargs
    private <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private List<String> options() {
        List<String> fields = new ArrayList<>(FIELDS);
        Collections.shuffle(fields, random);
        fields = fields.subList(0, 1 + random.nextInt(5));
        boolean usesStamps = random.nextInt(3) == 0;
        if (usesStamps) {
            fields.replaceAll(field -> field.startsWith("tf=") ? "y=/tf.transforms[hand]" : field);
        }
        List<String> options = new ArrayList<>(List.of(
                "clock=" + (usesStamps ? "header" : "log"),
                "includeSkew=" + oneOf(true, true, false),
                "episodeSplitting=" + oneOf("single", "single", "timeGapS=0.2", "markerTopic=/go"),
                "beforeFirstMarker=" + oneOf("keep", "keep", "keep", "drop", "drop", "drop", "fail")));
        if (usesStamps || random.nextInt(8) > 0) {
            options.add("fields=" + String.join(",", fields));
        }
        String clock = oneOf(
                "",
                "rate=" + oneOf(3.0, 29.97, 200.0),
                "rate=100",
                "syncPrimary=" + fields.get(0).split("=", 2)[1],
                "syncPrimary=" + oneOf("/ros", "/cam", "/some.a", "/joints.position[finger]"));
        if (!clock.isEmpty()) {
            options.addAll(List.of(clock, "syncMethod=" + oneOf("nearest", "hold", "interpolate", "interpolate")));
            if (random.nextInt(4) == 0) {
                options.add("maxSkewMs=" + oneOf(0, 7, 100));
            } else if (clock.endsWith("/cam") || random.nextBoolean()) {
                options.add("videos=cam=/cam");
            }
        }
        return options;
    }

    /** Each topic is dense or sparse, and may start late, pause and end early. Times repeat, and all may pause. */
    private Tape recording() {
        Tape tape = new Tape()
                .channel("/ros", "ros1", "time stamp\nfloat64 x\nfloat32[2] pair")
                .channel("/go", "json", "");
        TOPICS.stream().skip(1).forEach(topic -> tape.channel(topic, "json", ""));
        filmsPackets = random.nextBoolean();
        int steps = 300;
        double[] shares =
                TOPICS.stream().mapToDouble(topic -> oneOf(0.02, 0.1, 0.6, 0.9)).toArray();
        int[][] silences = TOPICS.stream()
                .map(topic -> oneOf(new int[] {0, 0}, new int[] {0, 100}, new int[] {50, 250}, new int[] {200, steps}))
                .toArray(int[][]::new);
        double otherShare = oneOf(0.02, 0.5, 0.97);
        int millis = 5000;
        for (int step = 0; step < steps; step++) {
            millis += random.nextInt(150) == 0 ? 400 : oneOf(0, 1, 5, 10);
            for (int i = 0; i < TOPICS.size(); i++) {
                if (random.nextDouble() < shares[i] && (step < silences[i][0] || step >= silences[i][1])) {
                    add(tape, TOPICS.get(i), millis, random.nextDouble() < otherShare);
                }
            }
            if (random.nextInt(100) == 0) {
                tape.json("/go", millis, true);
            }
            if (step % 8 == 7) {
                tape.json("/noise", millis, 0).endChunk();
            }
        }
        return tape;
    }

    private void add(Tape tape, String topic, int millis, boolean isOther) {
        boolean isPacket = filmsPackets && topic.equals("/cam");
        int stamped = millis - (isPacket ? 40 : oneOf(0, 0, 3, 40, 300));
        // H.264's slices, and now and then its parameters alone.
        byte[] frame = isPacket
                ? new byte[] {0, 0, 1, (byte) (random.nextInt(8) == 0 ? 0x67 : 0x41), -128, (byte) millis}
                : new byte[] {-1, (byte) millis, (byte) stamped};
        int nanos = stamped % 1000 * 1_000_000;
        String stamp = "'stamp':{'sec':" + stamped / 1000 + ",'nanosec':" + nanos + "}";
        double x = random.nextInt(1000) + 0.5;
        if (topic.equals("/ros")) {
            ByteBuffer data = ByteBuffer.allocate(24).order(ByteOrder.LITTLE_ENDIAN);
            data.putInt(stamped / 1000).putInt(nanos).putDouble(x).putFloat(1).putFloat((float) -x);
            tape.bytes(topic, millis, data.array());
            return;
        }
        String names = isOther ? "'finger','thumb'" : oneOf("'elbow','wrist'", "'wrist','elbow'");
        String link = "{" + stamp + ",'child_frame_id':'%s','x':" + x + "}";
        String body = switch (topic) {
            case "/joints" -> "'header':{" + stamp + "},'name':[" + names + "],'position':[" + x + "," + -x + "]";
            case "/tf" ->
                "'transforms':[" + link.formatted("n" + random.nextInt(9))
                        + (isOther ? "" : "," + link.formatted("hand")) + "]";
            case "/some" -> stamp + (isOther ? ",'a':" + x : oneOf(",'b':[1.5]", ",'a':0.5,'b':[1.5," + x + "]"));
            default -> stamp + ",'data':'" + Base64.getEncoder().encodeToString(frame) + "'";
        };
        tape.json(topic, millis, "{" + body + "}");
    }
}
