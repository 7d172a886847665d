package io.sluice.internal.datasets.sink;

import static com.google.common.base.Preconditions.checkState;

import io.sluice.DataException;
import io.sluice.FileOptions;
import io.sluice.Option;
import io.sluice.OptionException;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.WriteResult;
import io.sluice.data.Block;
import io.sluice.data.Schema;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.EncodedFile;
import io.sluice.spi.EncodingWriter;
import io.sluice.spi.Messages;
import io.sluice.spi.Plugins;
import io.sluice.spi.StagedDataset;
import io.sluice.spi.Staging;
import io.sluice.spi.Workers;
import io.sluice.spi.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

/** The one {@link StagedDataset}. */
public final class NestedFiles implements StagedDataset {
    private final Staging staging;
    private final Workers workers;
    private final Consumer<String> warnings;
    private final Plugins plugins = Plugins.load();
    private final Set<String> unfinished = new TreeSet<>();
    private final List<EncodedFile> files = new ArrayList<>();

    public NestedFiles(Staging staging, Workers workers, Consumer<String> warnings) {
        this.staging = staging;
        this.workers = workers;
        this.warnings = warnings;
    }

    @Override
    public Member create(String name, String writerName, Schema schema, List<Setting> given) throws IOException {
        if (!(plugins.writer(writerName) instanceof EncodingWriter writer)) {
            throw new OptionException("the " + writerName + " writer makes whole outputs, not a file of a dataset");
        }
        Settings settings = writer.settingsOf(given);
        for (Option<Boolean> option :
                List.of(FileOptions.SIDECAR, FileOptions.RESUME, FileOptions.VALIDATE_ROUND_TRIP)) {
            if (settings.find(option).orElse(false)) {
                throw new OptionException(option + " is for a whole output, not for a file of a dataset");
            }
        }
        WriteRequest request = new FileRequest(staging.location() + name, schema, settings, workers, warnings);
        writer.prepare(request.output(), settings);
        DatasetLayout layout = writer.layout(request);
        OutputPlan plan = new OutputPlan(writer, request.output(), settings);
        OpenFile file = new OpenFile(
                new FileFactory(
                        request, plan, writer.format(request), layout, layout.schema(), staging, OptionalInt.empty()),
                layout.schema(),
                name);
        unfinished.add(name);
        return new Member() {
            @Override
            public void write(Block block) throws IOException {
                int unused = file.write(layout.arrange(block, staging));
                if (layout.rejected() > 0) {
                    throw new DataException("its layout rejects a row, and a file of a dataset keeps no rejects")
                            .at(Messages.location(request.output()));
                }
            }

            @Override
            public long size() {
                return file.size();
            }

            @Override
            public EncodedFile finish() throws IOException {
                checkState(unfinished.contains(name), "%s is finished already", name);
                EncodedFile finished = file.finish();
                unfinished.remove(name);
                files.add(finished);
                return finished;
            }
        };
    }

    @Override
    public void adopt(String name, String folder, EncodedFile file) throws IOException {
        staging.adopt(name, folder + file.name());
        files.add(new EncodedFile(name, file.rows(), file.bytes(), file.sha256(), file.details()));
    }

    @Override
    public WriteResult publish() throws IOException {
        checkState(unfinished.isEmpty(), "these files are not finished: %s", unfinished);
        staging.publish(List.of(), "");
        return new WriteResult(
                staging.location(),
                files.stream().map(file -> staging.location() + file.name()).toList(),
                files.stream().mapToLong(EncodedFile::rows).sum(),
                files.stream().mapToLong(EncodedFile::bytes).sum(),
                0);
    }

    /** What a format is told of one file, whose rows are the dataset writer's own. */
    private record FileRequest(
            String output, Schema schema, Settings settings, Workers workers, Consumer<String> warnings)
            implements WriteRequest {
        @Override
        public Origin origin() {
            return new Origin("dataset", output, "", "");
        }

        @Override
        public void warn(String message) {
            warnings.accept(message);
        }

        @Override
        public Staging stage(Staging.Terms terms) {
            throw new IllegalStateException("a file of a dataset is staged with the others");
        }
    }
}
