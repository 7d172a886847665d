package io.sluice.webdataset.internal;

import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.io.IOException;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveEntry;

/** Groups the members of a shard: each run of one key is a sample. */
final class Samples {
    private final TarMembers members;
    private final ReadSettings settings;
    private final Set<String> loaded;
    private @Nullable Sample current;
    private boolean hasEnded;
    private @Nullable String storedColumns;
    private @Nullable String firstLeftOut;
    private long leftOut;

    /** @param loaded the suffixes whose content is read */
    Samples(TarMembers members, ReadSettings settings, Set<String> loaded) {
        this.members = members;
        this.settings = settings;
        this.loaded = loaded;
    }

    @Nullable
    Sample next() throws IOException {
        Sample whole = null;
        while (whole == null && !hasEnded) {
            TarArchiveEntry entry = members.next();
            if (entry == null) {
                hasEnded = true;
                whole = current;
            } else if (isOfSample(entry)) {
                String name = members.nameOf(entry);
                int dot = Names.dotIn(name);
                if (current == null || current.key.length() != dot || !name.startsWith(current.key)) {
                    whole = current;
                    current = new Sample(name.substring(0, dot), members.start());
                }
                String suffix = name.substring(dot + 1);
                current.add(suffix, memberOf(entry, loaded.contains(suffix)));
                settings.limits().checkColumns(current.members.size());
            }
        }
        return whole;
    }

    private Sample.Member memberOf(TarArchiveEntry entry, boolean isLoaded) throws IOException {
        long offset = members.position();
        byte[] content = isLoaded ? members.content(settings.limits().checkCell(entry.getSize(), "a member")) : null;
        return new Sample.Member(offset, entry.getSize(), content);
    }

    private boolean isOfSample(TarArchiveEntry entry) {
        noteComment(entry.getExtraPaxHeader("comment"));
        if (TarMembers.holdsNothing(entry)) {
            return false;
        }
        String name = members.nameOf(entry);
        boolean isLink = entry.isLink() || entry.isSymbolicLink();
        boolean isFile = !isLink && !entry.isFIFO() && !entry.isBlockDevice() && !entry.isCharacterDevice();
        boolean isMetadata = Names.isMetadata(name);
        if (isFile && !isMetadata && Names.dotIn(name) >= 0) {
            return true;
        }
        if (!isMetadata && !settings.skipsOtherMembers()) {
            String problem = isLink
                    ? " is a link; pack it again with tar -h --hard-dereference"
                    : isFile ? " has no suffix to name its column; rename it" : " is a device or a pipe; remove it";
            throw new DataException(Messages.quote(name) + problem + ", or leave it out with skipOtherMembers=true");
        }
        firstLeftOut = leftOut++ == 0 ? name : firstLeftOut;
        return false;
    }

    private void noteComment(@Nullable String comment) {
        if (comment == null || !StoredColumns.areIn(comment)) {
            return;
        }
        if (storedColumns != null && !storedColumns.equals(comment)) {
            throw new DataException("it joins shards that have different columns; read them apart");
        }
        storedColumns = comment;
    }

    /** The comment that lists the columns, if one has been met. */
    @Nullable
    String storedColumns() {
        return storedColumns;
    }

    /** What to tell the user of the members that have been left out, if any were. */
    @Nullable
    String warning() {
        return firstLeftOut == null
                ? null
                : "left out " + Messages.quote(firstLeftOut) + (leftOut > 1 ? " and " + (leftOut - 1) + " more" : "")
                        + ", as no part of any sample";
    }
}
