package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.primitives.Bytes;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.AesGcmCtrV1;
import shaded.sluice.parquet.format.AesGcmV1;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnCryptoMetaData;
import shaded.sluice.parquet.format.ColumnMetaData;
import shaded.sluice.parquet.format.EncryptionAlgorithm;
import shaded.sluice.parquet.format.EncryptionWithColumnKey;
import shaded.sluice.parquet.format.EncryptionWithFooterKey;
import shaded.sluice.parquet.format.FileCryptoMetaData;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.Util;

/**
 * Gives each chunk of one file its cipher, and encrypts or signs the footer.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encryption.md#5-file-format">Modular encryption, File Format</a>
 */
public final class FileEncryptor {
    private static final int FILE_ID_BYTES = 8;

    /** A data key, and what the file says of it. */
    private record DataKey(ByteBuffer bytes, ByteBuffer metadata) {}

    private final SecureRandom random = new SecureRandom();
    private final EncryptionProperties properties;
    private final EncryptionAlgorithm algorithm;
    private final byte[] fileAad;
    private final DataKey footerKey;
    private final List<Optional<DataKey>> columnKeys;

    /** Takes the name of each leaf's key. A leaf without one is not encrypted. */
    public FileEncryptor(EncryptionProperties properties, List<Optional<String>> keyNames) {
        this.properties = properties;
        byte[] fileId = randomBytes(FILE_ID_BYTES);
        byte[] prefix = requireNonNullElse(properties.aadPrefix(), "").getBytes(UTF_8);
        byte[] stored = prefix.length > 0 && properties.storesAadPrefix() ? prefix : null;
        boolean mustBeSupplied = prefix.length > 0 && stored == null;
        fileAad = Bytes.concat(prefix, fileId);
        algorithm = properties.hasCtrPages()
                ? EncryptionAlgorithm.AES_GCM_CTR_V1(new AesGcmCtrV1()
                        .setAad_prefix(stored)
                        .setAad_file_unique(fileId)
                        .setSupply_aad_prefix(mustBeSupplied))
                : EncryptionAlgorithm.AES_GCM_V1(new AesGcmV1()
                        .setAad_prefix(stored)
                        .setAad_file_unique(fileId)
                        .setSupply_aad_prefix(mustBeSupplied));
        Map<String, DataKey> byName = new HashMap<>();
        footerKey = byName.computeIfAbsent(properties.footerKey(), this::newKey);
        columnKeys = keyNames.stream()
                .map(name -> name.map(present -> byName.computeIfAbsent(present, this::newKey)))
                .toList();
    }

    private byte[] randomBytes(int count) {
        byte[] bytes = new byte[count];
        random.nextBytes(bytes);
        return bytes;
    }

    private DataKey newKey(String name) {
        byte[] given = requireNonNull(properties.keys().get(name));
        byte[] key = properties.wrapsKeys() ? randomBytes(given.length) : given;
        byte[] metadata = properties.wrapsKeys()
                ? KeyMaterial.wrap(key, name, given, name.equals(properties.footerKey()))
                : name.getBytes(UTF_8);
        return new DataKey(ByteBuffer.wrap(key), ByteBuffer.wrap(metadata));
    }

    /** The first bytes of the file. */
    public byte[] magic() {
        return properties.hasPlaintextFooter() ? Footer.magic() : Footer.encryptedMagic();
    }

    /** Null for a column that is not encrypted. */
    public @Nullable ModuleCipher cipherOf(int rowGroup, int column) {
        return columnKeys
                .get(column)
                .map(key -> new ModuleCipher(key.bytes().array(), fileAad, properties.hasCtrPages(), rowGroup, column))
                .orElse(null);
    }

    /** The end of the file, as {@link Footer#encode} gives it for one that is not encrypted. It edits the metadata. */
    public byte[] encode(FileMetaData metadata) throws IOException {
        for (int index = 0; index < metadata.getRow_groupsSize(); index++) {
            RowGroup group = metadata.getRow_groups().get(index).setOrdinal((short) index);
            for (int column = 0; column < group.getColumnsSize(); column++) {
                protect(group.getColumns().get(column), index, column);
            }
        }
        ModuleCipher cipher = ModuleCipher.ofFooter(footerKey.bytes().array(), fileAad);
        byte[] keyMetadata = footerKey.metadata().array();
        return properties.hasPlaintextFooter()
                ? seal(
                        metadata.setEncryption_algorithm(algorithm).setFooter_signing_key_metadata(keyMetadata),
                        cipher,
                        null)
                : seal(metadata, cipher, new FileCryptoMetaData(algorithm).setKey_metadata(keyMetadata));
    }

    /** Encrypts a footer or, if no crypto metadata goes before it, signs it. */
    static byte[] seal(FileMetaData metadata, ModuleCipher cipher, @Nullable FileCryptoMetaData crypto)
            throws IOException {
        byte[] plain = Footer.serialize(metadata);
        if (crypto == null) {
            return Footer.tailOf(Bytes.concat(plain, cipher.sign(plain)), Footer.magic());
        }
        ByteArrayOutputStream footer = new ByteArrayOutputStream();
        Util.writeFileCryptoMetaData(crypto, footer);
        footer.write(cipher.encrypt(ModuleType.Footer, plain));
        return Footer.tailOf(footer.toByteArray(), Footer.encryptedMagic());
    }

    /** Hides a chunk's statistics from those who can read the footer but not the column. */
    private void protect(ColumnChunk chunk, int rowGroup, int column) throws IOException {
        ModuleCipher cipher = cipherOf(rowGroup, column);
        if (cipher == null) {
            return;
        }
        DataKey key = columnKeys.get(column).orElseThrow();
        ColumnMetaData whole = chunk.getMeta_data();
        chunk.setCrypto_metadata(
                key.equals(footerKey)
                        ? ColumnCryptoMetaData.ENCRYPTION_WITH_FOOTER_KEY(new EncryptionWithFooterKey())
                        : ColumnCryptoMetaData.ENCRYPTION_WITH_COLUMN_KEY(
                                new EncryptionWithColumnKey(whole.getPath_in_schema())
                                        .setKey_metadata(key.metadata().array())));
        if (key.equals(footerKey) && !properties.hasPlaintextFooter()) {
            return;
        }
        ByteArrayOutputStream plain = new ByteArrayOutputStream();
        Util.writeColumnMetaData(whole, plain, null, null);
        chunk.setEncrypted_column_metadata(cipher.encrypt(ModuleType.ColumnMetaData, plain.toByteArray()));
        if (properties.hasPlaintextFooter()) {
            whole.unsetStatistics();
            whole.unsetEncoding_stats();
        } else {
            chunk.unsetMeta_data();
        }
    }
}
