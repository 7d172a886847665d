package io.sluice.lens.internal.store;

import io.sluice.spi.EncodedFile;
import java.io.Serializable;

/**
 * A stored file of chunks.
 *
 * @param folders its entity's, each after a slash
 * @param layout its chunks' schema, as text
 * @param staticDigest that of its rows if they are static, and otherwise empty
 */
record ChunkFile(EncodedFile encoded, String folders, String layout, String staticDigest) implements Serializable {}
