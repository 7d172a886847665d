package io.sluice.writer.lerobot.internal.camera;

import static java.util.Objects.requireNonNull;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Type;
import io.sluice.data.Video;
import io.sluice.episodes.Footage;
import io.sluice.episodes.PacketCodec;
import io.sluice.episodes.Png;
import io.sluice.episodes.Tiff;
import io.sluice.spi.Workers;
import io.sluice.support.bytes.EncodedPictures;
import io.sluice.video.ffmpeg.Picture;
import io.sluice.video.ffmpeg.Pixels;
import io.sluice.writer.lerobot.PixelRange;
import io.sluice.writer.lerobot.VideoOptions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A camera whose frames are stored without loss, as cells of PNG, JPEG or TIFF. */
final class ImageCamera implements Camera {
    private static final PixelRange SIXTEEN_BITS = new PixelRange(0, 65_535);

    /** The signatures of PNG, JPEG and TIFF, which the loader reads as they are. */
    private static final byte PNG = (byte) 0x89;

    private static final byte JPEG = (byte) 0xFF;
    private static final byte TIFF = 'I';

    /** @param given the layout in which the picture came */
    @SuppressWarnings("ArrayRecordComponent") // It is never compared.
    private record Image(byte[] bytes, Picture.Layout given, Picture.Layout layout, Pixels sample) {}

    private final Feature feature;
    private final Workers workers;
    private final SourceFiles files;
    private final boolean isDepth;
    private final @Nullable PixelRange range;
    private final List<Take> takes = new ArrayList<>();
    private @Nullable Image first;

    // Of the current episode.
    private @Nullable Histogram histogram;
    private @Nullable PictureReader packets;
    private @Nullable Video scanned;
    private long[] scannedTimes = {};
    private long frames;

    ImageCamera(Cameras.Context context, Feature feature, SourceFiles files, boolean isDepth) {
        this.feature = feature;
        this.files = files;
        this.isDepth = isDepth;
        workers = context.workers();
        range = context.settings().find(VideoOptions.PIXEL_RANGE).orElse(null);
    }

    @Override
    public Optional<Column> add(Footage footage, String episode) {
        List<byte[]> cells = new ArrayList<>();
        try {
            if (footage instanceof Footage.Pictures pictures) {
                add(pictures, cells);
            } else {
                add((Footage.Clip) footage, cells);
            }
        } catch (DataException e) {
            throw e.at(feature.in(episode));
        }
        return Optional.of(Column.of(Type.BINARY, cells));
    }

    private void add(Footage.Pictures pictures, List<byte[]> cells) {
        Column column = pictures.cells();
        PacketCodec codec = frames == 0 && packets == null ? PictureReader.codecOf(column) : null;
        if (codec != null) {
            packets = new PictureReader(codec, /* isPrompt= */ true);
        }
        frames += pictures.skipped();
        PictureReader stream = packets;
        if (stream != null) {
            addDecoded(each -> stream.add(pictures, each), cells);
            return;
        }
        IntFunction<Image> imageAt = index -> {
            int row = pictures.skipped() + index;
            byte[] encoded = Cells.areEncoded(column) ? Cells.bytesOf(column, row) : null;
            return PictureReader.look(column, row, picture -> imageOf(picture, encoded));
        };
        addAll(pictures.frames(), imageAt, cells);
    }

    private void add(Footage.Clip clip, List<byte[]> cells) {
        if (clip.scale() != null) {
            throw new DataException(
                    "it is a depth video here, but not in the episodes before; write them as separate datasets");
        }
        files.use(clip, file -> {
            if (!clip.video().equals(scanned)) {
                scannedTimes = file.scan(clip.video(), packet -> {});
                scanned = clip.video();
            }
            long[] times = files.framesOf(clip, file, scannedTimes);
            addDecoded(each -> file.decode(times, each), cells);
            return cells;
        });
    }

    /** Pictures of a video come one by one, so a few are gathered for the workers. */
    private void addDecoded(Consumer<Consumer<Picture>> decoding, List<byte[]> cells) {
        List<Pixels> gathered = new ArrayList<>();
        Runnable flush = () -> {
            addAll(gathered.size(), index -> imageOf(gathered.get(index), null), cells);
            gathered.clear();
        };
        decoding.accept(picture -> {
            gathered.add(picture.pixels(1));
            if (gathered.size() == 2 * workers.count()) {
                flush.run();
            }
        });
        flush.run();
    }

    private void addAll(int count, IntFunction<Image> imageAt, List<byte[]> cells) {
        Image[] images = new Image[count];
        workers.forEach(count, index -> {
            try {
                images[index] = imageAt.apply(index);
            } catch (DataException e) {
                throw e.at("frame " + (frames + index));
            }
        });
        for (Image image : images) {
            if (first == null) {
                first = image;
            }
            // The type in which depths came tells their unit.
            if (!image.layout().equals(first.layout())
                    || (isDepth
                            && image.given().sample().kind().isFloat()
                                    != first.given().sample().kind().isFloat())) {
                throw new DataException("it is " + image.given() + ", but the pictures before it are " + first.given()
                                + "; a camera's pictures must be alike")
                        .at("frame " + frames);
            }
            if (histogram == null) {
                int channels = image.layout().channels() < 3 ? 1 : 3;
                histogram = isDepth || feature.isMarkedAsDepth()
                        ? Histogram.ofDepths(channels)
                        : Histogram.ofColours(channels);
            }
            histogram.add(image.sample());
            cells.add(image.bytes());
            frames++;
        }
    }

    /** @param encoded the bytes from which the picture was decoded, if it had its own */
    private Image imageOf(Picture picture, byte @Nullable [] encoded) {
        Picture.Layout given = picture.layout();
        if (encoded != null
                && !isDepth
                && encoded[0] == PNG
                && given.channels() > 1
                && given.sample().equals(Type.UINT16)) {
            Pixels sample =
                    Samples.toBytes(Histogram.sampleOf(picture), SIXTEEN_BITS).pixels(1);
            return new Image(withoutPadding(encoded), given, given, sample);
        }
        Picture stored = isDepth ? Samples.toDepths(picture) : Samples.toBytes(picture, range);
        Picture.Layout layout = stored.layout();
        byte[] bytes;
        if (encoded != null && layout.equals(given) && (encoded[0] == PNG || encoded[0] == JPEG)) {
            bytes = withoutPadding(encoded);
        } else if (encoded != null && layout.equals(given) && encoded[0] == TIFF) {
            bytes = encoded;
        } else {
            bytes = encode(stored.pixels(1));
        }
        return new Image(bytes, given, layout, Histogram.sampleOf(stored));
    }

    private static byte[] encode(Pixels pixels) {
        Picture.Layout layout = pixels.layout();
        if (layout.sample().kind().isFloat()) {
            return new Tiff(layout.width(), layout.height(), layout.sample()).encode(pixels.bytes(), pixels.offset());
        }
        return new Png(
                        layout.width(),
                        layout.height(),
                        layout.channels(),
                        layout.sample().byteWidth())
                .encode(pixels.bytes(), pixels.offset());
    }

    private static byte[] withoutPadding(byte[] image) {
        int length = EncodedPictures.unpaddedLength(image, 0, image.length);
        return length == image.length ? image : Arrays.copyOf(image, length);
    }

    @Override
    public void endEpisode(@Nullable PictureStats known) {
        takes.add(new Take(
                Method.IMAGES,
                0,
                0,
                0,
                0,
                requireNonNull(histogram, "an episode has a frame").statistics()));
        histogram = null;
        frames = 0;
        close();
    }

    @Override
    public Reel finish() {
        Image image = requireNonNull(first);
        String entry = feature.ofImages(image.layout(), isDepth ? image.given().sample() : null);
        return new Reel(entry, List.copyOf(takes), List.of(), 0);
    }

    @Override
    public void close() {
        if (packets != null) {
            packets.close();
            packets = null;
        }
    }
}
