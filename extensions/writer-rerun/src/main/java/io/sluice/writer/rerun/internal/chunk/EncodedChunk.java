package io.sluice.writer.rerun.internal.chunk;

import io.sluice.data.Field;
import java.util.List;

/**
 * A chunk as the payload of a message.
 *
 * @param payload an Arrow IPC stream, compressed with LZ4
 * @param components the columns of data in it
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record EncodedChunk(byte[] payload, int uncompressedSize, List<Field> components, ChunkSummary summary) {}
