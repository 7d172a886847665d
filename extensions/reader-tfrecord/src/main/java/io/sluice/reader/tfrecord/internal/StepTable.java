package io.sluice.reader.tfrecord.internal;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.StructColumn;
import io.sluice.data.Type;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.ReadContext;
import io.sluice.spi.UnitDataset;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of the chosen episodes of an RLDS dataset, a row each. An episode is a unit. */
final class StepTable implements UnitDataset {
    private static final long serialVersionUID = 1;
    private static final String STEPS = "steps";
    private static final String EPISODE_INDEX = "episode_index";
    private static final String FRAME_INDEX = "frame_index";

    /** What the copies of an episode's constants may take in one block. */
    private static final long REPEATED_BYTES = 4 << 20;

    /** The steps in one block, where their images are decoded. */
    private static final int DECODED_ROWS = 16;

    private final TfdsDataset episodes;

    /** The features as they are read from a record. */
    private final DictFeature read;

    /** The features of a step, if its images are decoded only as its row is made. */
    private final @Nullable Feature deferred;

    private final int stepsColumn;
    private final boolean addsEpisodeIndex;
    private final boolean addsFrameIndex;
    private final Schema schema;

    StepTable(TfdsDataset episodes) {
        this.episodes = episodes;
        Schema episode = episodes.schema();
        Field steps = stepsIn(episode)
                .orElseThrow(() -> new OptionException(episodes.location()
                        + ": its examples have no sequence of steps, so each is a row already; read it without table"));
        stepsColumn = episode.indexOf(steps.name());
        Map<String, Feature> features = new LinkedHashMap<>(episodes.features().members());
        SequenceFeature sequence = (SequenceFeature) requireNonNull(features.get(steps.name()));
        // To skip an episode for a bad image, all must be decoded before its first row.
        Feature step = episodes.skipsBadRows()
                ? sequence.element()
                : sequence.element().withImagesEncoded();
        deferred = step.equals(sequence.element()) ? null : sequence.element();
        features.put(steps.name(), new SequenceFeature(sequence.key(), step, sequence.length()));
        read = new DictFeature(features);

        Map<String, Field> stored = new LinkedHashMap<>();
        steps.type().element().type().fields().forEach(field -> stored.put(field.name(), field));
        for (Field constant : episode.fields()) {
            if (!constant.equals(steps)) {
                String name = constant.name();
                while (stored.containsKey(name)) {
                    name = "episode/" + name;
                }
                stored.put(name, constant.withName(name));
            }
        }
        addsEpisodeIndex = !stored.containsKey(EPISODE_INDEX);
        addsFrameIndex = !stored.containsKey(FRAME_INDEX);
        schema = Schema.of(Stream.concat(
                        Stream.of(EPISODE_INDEX, FRAME_INDEX)
                                .filter(name -> !stored.containsKey(name))
                                .map(name -> Field.of(name, Type.INT64)),
                        stored.values().stream())
                .toList());
    }

    /** The column {@code steps}, or else the only sequence of dictionaries. */
    static Optional<Field> stepsIn(Schema episode) {
        List<Field> sequences = episode.fields().stream()
                .filter(field ->
                        (field.type().kind() == Kind.LIST || field.type().kind() == Kind.FIXED_LIST)
                                && field.type().element().type().kind() == Kind.STRUCT)
                .toList();
        return sequences.stream()
                .filter(field -> sequences.size() == 1 || field.name().equals(STEPS))
                .findFirst();
    }

    /** Whether these are the columns of RLDS. */
    static boolean isRlds(Schema episode) {
        return stepsIn(episode).filter(field -> field.name().equals(STEPS)).isPresent();
    }

    @Override
    public Location location() {
        return episodes.location();
    }

    @Override
    public Schema schema() {
        return schema;
    }

    @Override
    public long unitCount() {
        return episodes.unitCount();
    }

    @Override
    public long bytes(long from, long to) {
        return episodes.bytes(from, to);
    }

    @Override
    public long unitsPerShard() {
        return episodes.unitsPerShard();
    }

    @Override
    public String fingerprint() {
        return episodes.fingerprint();
    }

    @Override
    public long splitPoint(long from, long limit) {
        return episodes.splitPoint(from, limit);
    }

    @Override
    public BlockStream read(long from, long to) {
        return new Steps(episodes.readNumbered(from, to, read));
    }

    /** Turns blocks of episodes, whose last column has their numbers, into blocks of steps. */
    private final class Steps extends ForwardingStream {
        private @Nullable Block run;
        private int owner;
        private int next;

        Steps(BlockStream stream) {
            super(stream);
        }

        @Override
        protected BlockStream wrap(BlockStream piece) {
            return new Steps(piece);
        }

        @Override
        public @Nullable Block next(ReadContext context) throws IOException {
            while (run == null || next == listsIn(run).start(run.rowCount())) {
                run = super.next(context);
                if (run == null) {
                    return null;
                }
                owner = 0;
                next = listsIn(run).start(0);
            }
            return take(run, deferred == null ? context.rowsWanted() : Math.min(context.rowsWanted(), DECODED_ROWS));
        }

        private ListColumn listsIn(Block block) {
            return (ListColumn) block.column(stepsColumn);
        }

        private Block take(Block block, int mostRows) {
            ListColumn lists = listsIn(block);
            long constantBytes = 1 + (block.byteSize() - lists.byteSize()) / block.rowCount();
            int count = (int)
                    Math.min(Math.min(mostRows, lists.start(lists.size()) - next), 1 + REPEATED_BYTES / constantBytes);
            int[] owners = new int[count];
            ColumnBuilder places = ColumnBuilder.of(Type.INT64);
            for (int row = 0; row < count; row++) {
                while (lists.end(owner) <= next + row) {
                    owner++;
                }
                owners[row] = owner;
                places.addLong((long) next + row - lists.start(owner));
            }
            int last = block.columns().size() - 1;
            List<Column> columns = new ArrayList<>();
            if (addsEpisodeIndex) {
                columns.add(block.column(last).take(owners));
            }
            if (addsFrameIndex) {
                columns.add(places.build());
            }
            Column steps = lists.elements().slice(next, next + count);
            try {
                columns.addAll(((StructColumn) (deferred == null ? steps : deferred.decodeImages(steps))).children());
            } catch (DataException e) {
                String first = block.column(last).text(owners[0]);
                String episode = owners[0] == owner
                        ? "episode " + first
                        : "episodes " + first + " to " + block.column(last).text(owner);
                throw e.at(Messages.location(block.source()) + ": " + episode);
            }
            IntStream.range(0, last)
                    .filter(column -> column != stepsColumn)
                    .forEach(column -> columns.add(block.column(column).take(owners)));
            next += count;
            return new Block(schema, count, columns).withSource(block.source());
        }
    }
}
