package io.sluice.internal.datasets.sink;

import com.google.common.base.Splitter;
import io.sluice.DataException;
import io.sluice.StorageException;
import io.sluice.internal.storage.Compression;
import io.sluice.spi.DatasetLayout;
import io.sluice.spi.OutputFormat;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.WriteRequest;
import io.sluice.support.bytes.PartitionNames;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Tells what an earlier write put in a folder from what anyone else did. A folder's path ends in a slash. */
record OverwritePolicy(WriteRequest request, OutputPlan plan, OutputFormat format, DatasetLayout layout)
        implements Predicate<String> {
    @Override
    public boolean test(String path) {
        if (path.endsWith("/")) {
            List<String> folders = Splitter.on('/').omitEmptyStrings().splitToList(path);
            boolean isInSplit = !PartitionNames.isPartition(folders.get(0));
            return folders.stream().skip(1).allMatch(PartitionNames::isPartition)
                    && (!isInSplit || hasCard(file -> true));
        }
        if (SplitCard.NAME.equals("/" + path)) {
            return hasCard(SplitCard::isUntouched);
        }
        String plain = plan.writer().compressesItself() ? path : Compression.withoutWrittenSuffix(path);
        String shard = "(.*/)?(part|" + Pattern.quote(layout.shardPrefix()) + ")(-\\d{5}){1,2}"
                + Pattern.quote(plan.extension());
        if (!plain.matches(shard) && !format.isOwnName(path)) {
            return false;
        }
        if (!plain.equals(path)) {
            return true;
        }
        try (RandomAccess file = request.openOld(path)) {
            return format.isOwnFile(file);
        } catch (DataException otherFormat) {
            return false;
        } catch (IOException e) {
            throw new StorageException(request.output() + path, e);
        }
    }

    private interface FileTest {
        boolean holds(RandomAccess file) throws IOException;
    }

    private boolean hasCard(FileTest test) {
        try (RandomAccess file = request.openOld(SplitCard.NAME.substring(1))) {
            return test.holds(file);
        } catch (NoSuchFileException none) {
            return false;
        } catch (IOException e) {
            throw new StorageException(request.output() + SplitCard.NAME.substring(1), e);
        }
    }
}
