package io.sluice.reader.mcap.internal.sqlite;

import com.google.common.collect.ImmutableSet;
import com.google.common.io.Closer;
import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.Messages;
import io.sluice.spi.RandomAccess;
import io.sluice.support.bytes.Suffixes;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A file that a writer left beside its database, without which that is old or half written. */
public record Journal(Location file, Kind kind) implements Serializable {
    /** How it applies. */
    public enum Kind {
        ROLLBACK,
        WRITE_AHEAD,
        /** Nothing tells whether the database was compressed before or after the journal's last change. */
        OF_COMPRESSED
    }

    private static final Pattern NAME = Pattern.compile("(?i)\\.db3-(wal|shm|journal)$");

    /** Whether a name is that of a journal, or of the index of one. */
    public static boolean isNamed(String path) {
        return NAME.matcher(path).find();
    }

    /** Those that are not empty, in the order in which they apply. */
    public static List<Journal> beside(Location database) {
        List<Journal> journals = new ArrayList<>();
        String address = database.address();
        String codec = Suffixes.isCodec(Suffixes.of(address)) ? address.substring(address.lastIndexOf('.')) : "";
        String plain = address.substring(0, address.length() - codec.length());
        for (String suffix : ImmutableSet.of("-journal", "-wal", "-journal" + codec, "-wal" + codec)) {
            Kind kind =
                    !codec.isEmpty() ? Kind.OF_COMPRESSED : suffix.equals("-wal") ? Kind.WRITE_AHEAD : Kind.ROLLBACK;
            find(database.at(plain + suffix))
                    .filter(found -> !found.isFolder() && found.entry().size() != 0)
                    .ifPresent(found -> journals.add(new Journal(found, kind)));
        }
        return journals;
    }

    private static Optional<Location> find(Location file) {
        try {
            return file.find();
        } catch (StorageException e) {
            // A bucket refuses a name that it lacks to those who may not list it.
            if (e.getCause() instanceof AccessDeniedException && !mayList(file.parent())) {
                return Optional.empty();
            }
            throw e;
        }
    }

    private static boolean mayList(Location folder) {
        try {
            return folder.canList() && !folder.list().isEmpty();
        } catch (StorageException e) {
            if (e.getCause() instanceof AccessDeniedException) {
                return false;
            }
            throw e;
        }
    }

    /** Closing the result closes the database, and so does a failure. */
    public Overlay over(RandomAccess database) throws IOException {
        Closer opened = Closer.create();
        opened.register(database);
        try {
            RandomAccess journal = opened.register(file.open());
            return new Overlay(
                    database,
                    journal,
                    switch (kind) {
                        case ROLLBACK -> RollbackJournal.read(journal);
                        case WRITE_AHEAD -> WriteAheadLog.read(journal);
                        case OF_COMPRESSED ->
                            Overlay.Changes.none(Optional.of("until it is decompressed, it lacks what "
                                    + Messages.quote(file.name()) + " beside it holds"));
                    });
        } catch (IOException | RuntimeException e) {
            opened.close();
            throw e;
        }
    }
}
