package io.sluice.internal.episodes;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.OptionException;
import io.sluice.data.Block;
import io.sluice.data.Column;
import io.sluice.data.ColumnBuilder;
import io.sluice.data.Field;
import io.sluice.data.FixedColumn;
import io.sluice.data.Kind;
import io.sluice.data.ListColumn;
import io.sluice.data.Schema;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.Png;
import io.sluice.spi.Messages;
import io.sluice.support.bytes.EncodedPictures;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Turns what a dataset keeps for a camera into video values. */
final class Videos {
    private Videos() {}

    /** The tagged columns, and the tagged fields of a struct named {@code videos}. */
    static List<Named> taggedIn(List<Named> columns) {
        Stream<Named> gathered = Named.find(columns, "videos").stream().flatMap(videos -> videos.members().stream());
        return Stream.concat(columns.stream(), gathered)
                .filter(column -> "video".equals(column.field().metadata().get(Field.ASSET)))
                .filter(column -> column.column().type().equals(Type.STRING)
                        || isVideo(column.column().type()))
                .toList();
    }

    static boolean isVideo(Type type) {
        return type.kind() == Kind.STRUCT
                && Schema.of(type.fields())
                        .names()
                        .equals(Schema.of(Video.TYPE.fields()).names());
    }

    static <T> T valueAt(Column structs, int row, Class<T> type) {
        return requireNonNull(Block.of(Schema.of(Field.of("value", structs.type())), structs)
                .row(row)
                .get("value", type));
    }

    /** Takes video values, paths, or series of encoded or raw images. */
    static Column of(Named source, Column fps) {
        Column column = source.column();
        if (isVideo(column.type()) || column.type().kind() == Kind.NULL) {
            return column.cast(Video.TYPE);
        }
        IntFunction<Video> videos;
        if (column.type().equals(Type.STRING)) {
            videos = row -> Video.ofFile(column.text(row));
        } else {
            ListColumn series = source.series();
            IntFunction<byte[]> images = imagesIn(new Named(source.field(), series.elements()));
            videos = row -> new Video(
                    null,
                    null,
                    null,
                    fps.get(row) instanceof Double known ? known : null,
                    IntStream.range(series.start(row), series.end(row))
                            .mapToObj(images)
                            .toList());
        }
        ColumnBuilder built = ColumnBuilder.of(Video.TYPE);
        for (int row = 0; row < column.size(); row++) {
            built.add(column.isNull(row) ? null : videos.apply(row));
        }
        return built.build();
    }

    private static IntFunction<byte[]> imagesIn(Named frames) {
        Column images = Named.find(frames.members(), "bytes").orElse(frames).column();
        IntFunction<byte[]> present = images.type().equals(Type.BINARY)
                ? frame -> (byte[]) requireNonNull(images.get(frame))
                : encoderOf(frames);
        return frame -> {
            if (images.isNull(frame)) {
                throw new DataException("a frame of " + Messages.quote(frames.name())
                        + " is null; drop that episode, or leave the video out");
            }
            return present.apply(frame);
        };
    }

    private static IntFunction<byte[]> encoderOf(Named frames) {
        Type sample = frames.column().type();
        int axes = 0;
        for (; sample.kind().isList(); axes++) {
            sample = sample.element().type();
        }
        if (axes == 1 && sample.kind() == Kind.UINT8) {
            return frame -> storedPicture(frames, frame)
                    .orElseThrow(() -> new DataException("a frame of " + Messages.quote(frames.name())
                            + " is bytes that are no whole JPEG or PNG picture;"
                            + " a video needs a path, encoded images, or pixels of height x width x channels"));
        }
        if (axes < 2 || axes > 3 || (sample.kind() != Kind.UINT8 && sample.kind() != Kind.UINT16)) {
            throw new OptionException("the frames of " + Messages.quote(frames.name()) + " are "
                    + frames.column().type()
                    + "; a video needs a path, encoded images, or uint8 or uint16 pixels of height x width x channels");
        }
        return frame -> encode(frames, frame);
    }

    /** HDF5 and Zarr keep an encoded picture as a row of numbers, often padded. */
    private static Optional<byte[]> storedPicture(Named frames, int frame) {
        ListColumn lists = (ListColumn) frames.column();
        FixedColumn cell = (FixedColumn) lists.elements().slice(lists.start(frame), lists.end(frame));
        byte[] bytes = cell.data();
        int start = cell.start(0);
        return cell.nullCount() == 0 && EncodedPictures.startsWithOne(bytes, start, cell.size())
                ? Optional.of(Arrays.copyOfRange(
                        bytes, start, start + EncodedPictures.unpaddedLength(bytes, start, cell.size())))
                : Optional.empty();
    }

    private static byte[] encode(Named frames, int frame) {
        List<Integer> shape = new ArrayList<>();
        Column level = frames.column().slice(frame, frame + 1);
        boolean isWhole = true;
        while (level instanceof ListColumn lists && isWhole) {
            int length = lists.end(0) - lists.start(0);
            isWhole = length > 0 && lists.nullCount() == 0 && hasOneLength(lists, length);
            shape.add(length);
            level = lists.elements().slice(lists.start(0), lists.start(lists.size()));
        }
        int channels = shape.size() == 3 ? shape.get(2) : 1;
        if (!isWhole || level.nullCount() > 0 || channels > 4) {
            throw new DataException(
                    "a frame of " + Messages.quote(frames.name()) + ", shaped " + shape
                            + ", is not a whole image of height x width x 1 to 4 channels; name it in extraObservationKeys instead");
        }
        FixedColumn pixels = (FixedColumn) level;
        return new Png(shape.get(1), shape.get(0), channels, pixels.type().byteWidth())
                .encode(pixels.data(), pixels.start(0));
    }

    private static boolean hasOneLength(ListColumn lists, int length) {
        return lists.type().kind() == Kind.FIXED_LIST
                || IntStream.range(0, lists.size()).allMatch(row -> lists.end(row) - lists.start(row) == length);
    }
}
