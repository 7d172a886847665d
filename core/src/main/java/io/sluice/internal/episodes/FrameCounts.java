package io.sluice.internal.episodes;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.ListColumn;
import io.sluice.data.Type;
import io.sluice.spi.Messages;
import java.util.List;

/** How many frames each episode of a block has, which every series in it must agree on. */
final class FrameCounts {
    /** Where each episode's frames start among those of all, and then where the last one's end. */
    private final int[] offsets;

    FrameCounts(List<Named> series, Column episodeIds) {
        offsets = new int[episodeIds.size() + 1];
        for (int row = 0; row < episodeIds.size(); row++) {
            offsets[row + 1] = Math.addExact(offsets[row], countIn(series, row, episodeIds));
        }
    }

    private static int countIn(List<Named> series, int row, Column episodeIds) {
        List<Named> present =
                series.stream().filter(each -> !each.column().isNull(row)).toList();
        int count = present.isEmpty() ? 0 : lengthOf(present.get(0), row);
        for (Named other : present) {
            if (lengthOf(other, row) != count) {
                throw new DataException("in episode " + Messages.quote(episodeIds.text(row)) + ", "
                        + Messages.quote(present.get(0).name()) + " has " + count + " frames and "
                        + Messages.quote(other.name()) + " has " + lengthOf(other, row)
                        + "; trim one, or leave it out");
            }
        }
        return count;
    }

    private static int lengthOf(Named series, int row) {
        return series.series().end(row) - series.series().start(row);
    }

    int episodes() {
        return offsets.length - 1;
    }

    int of(int episode) {
        return offsets[episode + 1] - offsets[episode];
    }

    int total() {
        return offsets[episodes()];
    }

    /** The frames of all episodes, end to end. An episode that lacks the series has nulls. */
    Named flatten(Named series) {
        ListColumn lists = series.series();
        Field field = lists.type().element().withName(series.name()).withNullable(true);
        if (lists.nullCount() == 0) {
            return new Named(field, lists.elements().slice(lists.start(0), lists.start(lists.size())));
        }
        ColumnBuilder frames = ColumnBuilder.of(field.type());
        for (int episode = 0; episode < episodes(); episode++) {
            for (int frame = 0; frame < of(episode); frame++) {
                if (lists.isNull(episode)) {
                    frames.addNull();
                } else {
                    frames.addFrom(lists.elements(), lists.start(episode) + frame);
                }
            }
        }
        return new Named(field, frames.build());
    }

    /** Parts frames that lie end to end into episodes again. */
    ListColumn perEpisode(Column frames) {
        return ListColumn.of(Type.list(frames.type()), episodes(), null, offsets, frames);
    }
}
