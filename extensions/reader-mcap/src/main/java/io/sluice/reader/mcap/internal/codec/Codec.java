package io.sluice.reader.mcap.internal.codec;

import io.sluice.DataException;
import io.sluice.data.Column;
import io.sluice.data.Field;
import io.sluice.data.Type;
import io.sluice.reader.mcap.internal.file.Channel;
import io.sluice.reader.mcap.internal.file.Message;
import io.sluice.spi.Limits;
import io.sluice.spi.Messages;
import java.util.List;
import java.util.function.Consumer;

/** Turns the messages of one topic into a column. */
public interface Codec {
    /** Stands for a message without fields, which Parquet could not store. */
    Type EMPTY = Type.struct(Field.of("_present", Type.BOOLEAN));

    /** Keeps each message as it is. */
    Codec BYTES = new ValueCodec(Type.BINARY, (data, warnings) -> data);

    Type type();

    /**
     * A row for each message. A string field is binary in it if one of these values is not UTF-8.
     *
     * @param wanted paths of field names; the fields that none leads into may be left out
     */
    Column decode(List<Message> messages, List<List<String>> wanted, Consumer<String> warnings);

    /**
     * The codec of a channel that is not JSON, whose type only its messages tell. For a standard type that the recording
     * does not define, there is a {@link RosCodec} for each layout that it has had, newest first.
     */
    static List<Codec> possibleFor(
            Channel channel, MessagePath path, Limits limits, boolean skipsUnknownFields, Consumer<String> warnings) {
        Channel.Definition definition = channel.definition();
        String lack = "its encoding " + Messages.quote(channel.encoding()) + " with a schema in "
                + Messages.quote(definition.encoding()) + " is not decoded";
        try {
            String pair = channel.encoding() + " " + definition.encoding();
            boolean isOnlyNamed =
                    definition.data().isBlank() && !definition.name().isEmpty();
            if (pair.matches("cdr ros2(msg|idl)|ros1 ros1msg")
                    || (isOnlyNamed && channel.encoding().matches("cdr|ros1"))) {
                boolean isCdr = channel.encoding().equals("cdr");
                return TypeLookup.layoutsOf(definition, !isCdr, path, limits).stream()
                        .<Codec>map(layout -> new RosCodec(layout, isCdr))
                        .toList();
            }
            if (pair.equals("protobuf protobuf")) {
                return List.of(Protobuf.codecOf(definition, limits, skipsUnknownFields));
            }
        } catch (DataException e) {
            lack = e.getMessage();
        }
        warnings.accept("the topic " + Messages.quote(channel.topic()) + " stays bytes: " + lack);
        return List.of(BYTES);
    }
}
