package io.sluice.internal.engine;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.Progress;
import io.sluice.data.Field;
import io.sluice.data.Schema;
import io.sluice.internal.data.ColumnPath;
import io.sluice.internal.datasets.Inference;
import io.sluice.internal.datasets.Meter;
import io.sluice.internal.datasets.Misfit;
import io.sluice.spi.BlockStream;
import io.sluice.spi.Cluster;
import io.sluice.spi.Projection;
import io.sluice.spi.Shape;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/** Finds the types of some files: first a guess, and then what the values settle on. Under a cap, only the rows that are read count. */
final class TypeSearch {
    private final Query query;
    private final Inference files;
    private Shape shape;
    private boolean settled;

    TypeSearch(Query query, Inference files) {
        this.query = query;
        this.files = files;
        shape = files.emptyShape();
    }

    Shape shape() {
        return shape;
    }

    boolean isSettled() {
        return settled;
    }

    Schema schema() {
        return files.schemaFor(shape);
    }

    Set<String> disputedKeys() {
        return files.disputedKeysIn(shape);
    }

    /** Makes the source keep these types, for reading its shards elsewhere. */
    void settleSource() {
        files.settle(shape);
    }

    BlockStream read(Meter meter) {
        return files.readAll(shape, settled, meter);
    }

    /** Has a cluster make the pass that settles the types, unless a cap keeps that pass short. */
    void settleOn(Cluster cluster) {
        if (query.cap().isEmpty()) {
            files.surveyOn(cluster).ifPresent(surveyed -> {
                shape = surveyed;
                settled = true;
            });
        }
    }

    /** Finds types that the steps can run on, or throws their mistake. */
    void find(boolean mustSettle) {
        if (!settled && query.cap().isPresent()) {
            settleUnderCap();
        } else if (!settled) {
            Optional<Shape> guess = mustSettle
                    ? Optional.empty()
                    : files.guess().filter(guessed -> misuseOf(files, guessed).isEmpty());
            shape = guess.orElseGet(() -> survey(files, OptionalLong.empty()));
            settled = guess.isEmpty();
        }
        Optional<OptionException> misuse = misuseOf(files, shape);
        if (misuse.isPresent()) {
            throw withEveryColumnInView(misuse.get());
        }
        checkUnreadDtypes();
    }

    /** Takes the evidence of a whole pass, and tells whether that pass ran on the right types. */
    boolean confirm(Reading finished) {
        if (settled) {
            return true;
        }
        Shape guess = shape;
        shape = finished.seen().orElseGet(files::emptyShape);
        settled = true;
        return shape.readsLike(guess);
    }

    private Optional<OptionException> misuseOf(Inference source, Shape candidate) {
        try {
            query.dryRun(source.schemaFor(candidate));
            return Optional.empty();
        } catch (OptionException e) {
            return Optional.of(e);
        }
    }

    /** A source that reads only some columns cannot suggest the others. */
    private OptionException withEveryColumnInView(OptionException misuse) {
        Inference whole = query.request().projection().isAll()
                ? null
                : reopen(Projection.ALL).orElse(null);
        if (whole == null) {
            return misuse;
        }
        try {
            return misuseOf(whole, glance(whole)).orElse(misuse);
        } catch (DataException inOtherColumns) {
            return misuse;
        }
    }

    /** Looks no further than it takes to find each name. A pipe may never end. */
    private void checkUnreadDtypes() {
        List<String> unread = query.unreadDtypes();
        Inference others =
                unread.isEmpty() ? null : reopen(Projection.of(unread)).orElse(null);
        if (others == null) {
            return;
        }
        boolean isCapped = query.cap().isPresent();
        Optional<String> missing =
                missingIn(others, isCapped ? survey(others, OptionalLong.of(1)) : glance(others), unread);
        if (missing.isPresent()) {
            OptionalLong rows = isCapped && others.hasPipe() ? query.cap() : OptionalLong.empty();
            missing = missingIn(others, survey(others, rows), unread);
        }
        if (missing.isPresent()) {
            List<String> known = reopen(Projection.ALL)
                    .map(whole -> whole.schemaFor(glance(whole)).names())
                    .orElse(List.of());
            throw OptionException.unknown("column in dtypes", missing.get(), known);
        }
    }

    private static Optional<String> missingIn(Inference source, Shape seen, List<String> names) {
        List<Field> found = source.schemaFor(seen).fields();
        return names.stream()
                .filter(name -> ColumnPath.find(found, name).isEmpty())
                .findFirst();
    }

    private Optional<Inference> reopen(Projection projection) {
        return query.request().needing(projection, query.cap()).open().capability(Inference.class);
    }

    private Shape glance(Inference source) {
        return source.guess().orElseGet(() -> survey(source, OptionalLong.of(1)));
    }

    private Shape survey(Inference source, OptionalLong rows) {
        try (Reading reading =
                query.start(Progress.Phase.SETTLING, meter -> source.survey(meter, rows), skipped -> {})) {
            reading.drain();
            return reading.seen().orElseGet(source::emptyShape);
        }
    }

    /** Starts from the rows that are sure to be read. A filter reads on, so the types widen until a trial run fits. */
    private void settleUnderCap() {
        shape = survey(files, OptionalLong.of(Math.max(1, query.cap().getAsLong())));
        while (!settled) {
            if (misuseOf(files, shape).isPresent()) {
                // The column may first appear further on. A pipe may never end.
                shape = files.hasPipe() ? shape : survey(files, OptionalLong.empty());
                settled = true;
            } else {
                Shape tried = shape;
                shape = query.readsPastCap() ? tried.merge(trial()) : tried;
                settled = shape.readsLike(tried);
            }
        }
    }

    private Shape trial() {
        try (Reading reading =
                query.start(Progress.Phase.SETTLING, meter -> query.over(read(meter), meter, false), skipped -> {})) {
            try {
                reading.drain();
            } catch (Misfit e) {
                // Its evidence is among what was seen.
            }
            return reading.seen().orElseGet(files::emptyShape);
        }
    }
}
