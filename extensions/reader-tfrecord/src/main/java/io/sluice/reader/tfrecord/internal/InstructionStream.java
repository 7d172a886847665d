package io.sluice.reader.tfrecord.internal;

import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.data.Block;
import io.sluice.spi.BlockStream;
import io.sluice.spi.ForwardingStream;
import io.sluice.spi.Limits;
import io.sluice.spi.Location;
import io.sluice.spi.ReadContext;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The examples of one instruction. It holds the file to the count in dataset_info.json, and names the file in failures. */
final class InstructionStream extends ForwardingStream {
    /** Runs are short where decoding multiplies their size. */
    private static final int EXPANDING_ROWS = 8;

    private static final int EXPANDING_BYTES = 64 << 10;

    private interface Step<T extends @Nullable Object> {
        T run() throws IOException;
    }

    private final Location file;

    private InstructionStream(Location file, BlockStream stream) {
        super(stream);
        this.file = file;
    }

    static BlockStream open(FileInstruction instruction, Limits limits, boolean expands, RecordStream.Decoder decoder) {
        RecordReader reader = new RecordReader(
                new StoredStream(instruction.file().open()), instruction.file().toString(), limits);
        RecordStream.Feed feed = rows -> expands
                ? read(instruction, reader, Math.min(rows, EXPANDING_ROWS), EXPANDING_BYTES)
                : read(instruction, reader, rows, RecordStream.RUN_BYTES);
        return new InstructionStream(instruction.file(), new RecordStream(feed, reader, decoder, expands));
    }

    private static Records read(FileInstruction instruction, RecordReader reader, int mostRows, int mostBytes)
            throws IOException {
        reader.skip(instruction.from() - reader.count());
        long missing = instruction.to() - reader.count();
        Records records = reader.read((int) Math.min(mostRows, missing), mostBytes);
        if (reader.count() == instruction.length()) {
            reader.skip(Long.MAX_VALUE);
        }
        if (reader.count() > instruction.length() || (missing > 0 && records.size() == 0)) {
            throw new DataException("it has " + reader.count() + " examples, but " + DatasetFolder.INFO + " says "
                    + instruction.length() + "; fetch or prepare the dataset again");
        }
        return records;
    }

    private static <T extends @Nullable Object> T naming(Location file, Step<T> step) {
        try {
            return step.run();
        } catch (IOException e) {
            throw new StorageException(file.toString(), e);
        } catch (DataException e) {
            throw e.at(file.toString());
        }
    }

    @Override
    public @Nullable Block next(ReadContext context) {
        Optional<Block> block = naming(file, () -> Optional.ofNullable(super.next(context)));
        return block.map(rows -> rows.withSource(file.address())).orElse(null);
    }

    @Override
    public @Nullable BlockStream trySplit() {
        return naming(file, () -> Optional.ofNullable(super.trySplit())).orElse(null);
    }

    @Override
    protected BlockStream wrap(BlockStream piece) {
        return new InstructionStream(file, piece);
    }
}
