package io.sluice.reader.mcap.internal.bag;

import static java.util.Objects.requireNonNull;

import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.data.Schema;
import io.sluice.spi.BlockStream;
import io.sluice.spi.FileFormat;
import io.sluice.spi.FilePart;
import io.sluice.spi.Input;
import io.sluice.spi.Projection;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.RowFilter;
import io.sluice.spi.Shard;
import io.sluice.spi.Source;
import io.sluice.spi.Storage;
import io.sluice.spi.UnitRange;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.LongUnaryOperator;

/**
 * A source of files in which each bag's first file stands for the bag. Its shards name all the files, so that a change
 * to any is noticed.
 *
 * @param bags by the location of their first files, in order
 */
public record BagSource(Source firstFiles, Map<String, Bag> bags) implements Source {
    public static Source of(ReadRequest request, Map<String, Bag> bags, FileFormat format) {
        Source source = Source.ofFiles(
                new Narrowed(request, bags.values().stream().map(Bag::first).toList()), format);
        return bags.values().stream().allMatch(bag -> bag.files().size() == 1) ? source : new BagSource(source, bags);
    }

    @Override
    public Schema schema() throws IOException {
        return firstFiles.schema();
    }

    @Override
    public List<Shard> plan() throws IOException {
        return firstFiles.plan().stream().map(this::widened).toList();
    }

    private Shard widened(Shard shard) {
        return new WholeBags(
                shard,
                shard.parts().stream()
                        .flatMap(part -> requireNonNull(bags.get(part.file().location())).files().stream())
                        .map(FilePart::whole)
                        .toList());
    }

    @Override
    public BlockStream read(Shard shard) throws IOException {
        return firstFiles.read(((WholeBags) shard).firstFiles());
    }

    @Override
    public OptionalLong rowCount() throws IOException {
        return firstFiles.rowCount();
    }

    private record WholeBags(Shard firstFiles, List<FilePart> parts) implements Shard {
        @Override
        public String id() {
            return firstFiles.id();
        }

        @Override
        public long estimatedBytes() {
            return parts.stream().anyMatch(part -> part.file().size() < 0)
                    ? -1
                    : parts.stream().mapToLong(FilePart::end).sum();
        }
    }

    private record Narrowed(ReadRequest all, List<Input> files) implements ReadRequest {
        @Override
        public List<String> inputs() {
            return all.inputs();
        }

        @Override
        public List<Shard> packFiles() {
            return all.packFiles();
        }

        @Override
        public List<UnitRange> packUnits(long count, LongUnaryOperator bytesOfUnit) {
            return all.packUnits(count, bytesOfUnit);
        }

        @Override
        public Source forward(List<String> inputs, List<Setting> overrides) {
            return all.forward(inputs, overrides);
        }

        @Override
        public Storage storage(String location) {
            return all.storage(location);
        }

        @Override
        public Settings settings() {
            return all.settings();
        }

        @Override
        public Projection projection() {
            return all.projection();
        }

        @Override
        public RowFilter filter() {
            return all.filter();
        }

        @Override
        public OptionalLong rowHint() {
            return all.rowHint();
        }
    }
}
