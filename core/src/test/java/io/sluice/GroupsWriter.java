package io.sluice;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.collect.Lists;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.DraftOutput;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.FileEncoder;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** A format with every optional part: groups of three rows, its schema in a header, a check, a summary and a layout. */
public final class GroupsWriter implements EncodingWriter {
    static final List<String> EVENTS = new CopyOnWriteArrayList<>();

    @Override
    public String name() {
        return "groups";
    }

    @Override
    public List<String> extensions() {
        return List.of(".groups");
    }

    @Override
    public boolean compressesItself() {
        return true;
    }

    private static String textOf(RandomAccess file) throws IOException {
        return new String(file.read(0, (int) file.size()), UTF_8);
    }

    private static final class Encoder implements FileEncoder.Grouping {
        private final DraftOutput out;
        private final List<String> group = new ArrayList<>();

        Encoder(Schema schema, DraftOutput out) throws IOException {
            this.out = out;
            out.write(("groups " + schema.names() + new TreeMap<>(schema.metadata()) + "\n").getBytes(UTF_8));
        }

        @Override
        public int write(Block block, long sizeLimit) throws IOException {
            for (int row = 0; row < block.rowCount(); row++) {
                group.add(block.column(0).text(row));
                if (group.size() == 3) {
                    flush();
                    if (size() > sizeLimit) {
                        return row + 1;
                    }
                }
            }
            return block.rowCount();
        }

        @Override
        public long size() {
            return out.position();
        }

        @Override
        public void flush() throws IOException {
            out.write((group.isEmpty() ? "" : group + "\n").getBytes(UTF_8));
            group.clear();
        }

        @Override
        public void finish() throws IOException {
            flush();
        }

        @Override
        public Serializable verify(RandomAccess file) throws IOException {
            if (textOf(file).contains("666")) {
                throw new DataException("it is cursed");
            }
            return textOf(file).lines().count() - 1;
        }
    }

    @Override
    public OutputFormat format(WriteRequest request) {
        return new OutputFormat() {
            @Override
            public FileEncoder open(Schema schema, DraftOutput out) throws IOException {
                return new Encoder(schema, out);
            }

            @Override
            public boolean storesSchema() {
                return true;
            }

            @Override
            public boolean isOwnName(String path) {
                return path.equals("_groups");
            }

            @Override
            public boolean isOwnFile(RandomAccess file) throws IOException {
                return textOf(file).startsWith("groups ");
            }

            @Override
            public Optional<OutputFormat.SummaryWriter> summary() {
                return Optional.of((files, manifest, staging) -> {
                    byte[] counts = ("groups " + Lists.transform(files, EncodedFile::details)).getBytes(UTF_8);
                    staging.create("/_groups").write(counts, 0, counts.length);
                });
            }
        };
    }

    @Override
    public DatasetLayout layout(WriteRequest request) {
        return new DatasetLayout() {
            @Override
            public Schema schema() {
                return request.schema();
            }

            @Override
            public String shardPrefix() {
                return "train";
            }

            @Override
            public String eventOf(WriteResult result, List<EncodedFile> files) {
                return result.rows() + " rows";
            }

            @Override
            public void onPublished(String event) {
                EVENTS.add(event);
            }
        };
    }
}
