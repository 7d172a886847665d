package io.sluice.reader.mcap.internal.file;

import io.sluice.DataException;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What an MCAP file holds besides messages.
 *
 * <p>See <a href="https://mcap.dev/spec#attachment-op0x09">MCAP, Attachment</a> and <a href="https://mcap.dev/spec#metadata-op0x0c">Metadata</a>.
 */
public record Extras(List<Attachment> attachments, List<Metadata> metadata) {
    /** Room for an attachment's name and media type. */
    private static final int START_BYTES = 16 << 10;

    public record Attachment(String name, String mediaType, long bytes) {}

    public record Metadata(String name, Map<String, String> values) {}

    /** The body of a record. */
    record Place(int opcode, long offset, long length) {}

    void add(RandomAccess file, Place place, Limits limits) throws IOException {
        boolean isAttachment = place.opcode() == Opcode.ATTACHMENT;
        long length = isAttachment ? Math.min(place.length(), START_BYTES) : place.length();
        try {
            Body body = new Body(file.read(place.offset(), limits.checkCell(length, "a record")));
            if (isAttachment) {
                body.skip(2 * Long.BYTES);
                attachments.add(new Attachment(body.text(), body.text(), body.u64()));
                return;
            }
            String name = body.text();
            Map<String, String> values = new LinkedHashMap<>();
            for (Body map = body.part(body.u32()); map.hasMore(); ) {
                values.put(map.text(), map.text());
            }
            metadata.add(new Metadata(name, values));
        } catch (DataException e) {
            throw e.at("byte " + place.offset());
        }
    }
}
