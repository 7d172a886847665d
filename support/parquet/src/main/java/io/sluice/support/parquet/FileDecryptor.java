package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.HashBasedTable;
import com.google.common.collect.Table;
import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.spi.Messages;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.AesGcmCtrV1;
import shaded.sluice.parquet.format.AesGcmV1;
import shaded.sluice.parquet.format.ColumnChunk;
import shaded.sluice.parquet.format.ColumnCryptoMetaData;
import shaded.sluice.parquet.format.EncryptionAlgorithm;
import shaded.sluice.parquet.format.FileCryptoMetaData;
import shaded.sluice.parquet.format.FileMetaData;
import shaded.sluice.parquet.format.RowGroup;
import shaded.sluice.parquet.format.Util;

/**
 * Opens an encrypted or signed footer, and the metadata of each column whose key is at hand. GCM tells a right key from
 * a wrong one, so every key is tried, whatever it is called.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encryption.md#5-file-format">Modular encryption, File Format</a>
 */
final class FileDecryptor {
    private final DecryptionProperties given;
    private final boolean hasCtrPages;
    private final byte[] fileAad;

    /** By key metadata, the keys that it may stand for. The last to fit comes first. */
    private final Map<String, List<byte[]>> candidates = new HashMap<>();

    /** The key that fitted, and what it opened. */
    private record Opened(ByteBuffer key, ByteBuffer plain) {}

    /**
     * What keys opened of a file.
     *
     * @param stored the footer, with its columns' metadata still encrypted
     * @param crypto what stands before an encrypted footer; null for a signed one
     * @param chunks by row group and column, for those whose keys are at hand
     */
    record Unlocked(
            ByteBuffer stored,
            @Nullable FileCryptoMetaData crypto,
            ModuleCipher footer,
            Table<Integer, Integer, ModuleCipher> chunks) {}

    private FileDecryptor(DecryptionProperties given, EncryptionAlgorithm algorithm) {
        this.given = given;
        if (!algorithm.isSet()) {
            throw new DataException("it is encrypted by an algorithm that is not supported; write it with AES_GCM_V1");
        }
        hasCtrPages = algorithm.isSetAES_GCM_CTR_V1();
        if (hasCtrPages) {
            AesGcmCtrV1 ctr = algorithm.getAES_GCM_CTR_V1();
            fileAad = aadOf(ctr.getAad_prefix(), ctr.isSupply_aad_prefix(), ctr.getAad_file_unique());
        } else {
            AesGcmV1 gcm = algorithm.getAES_GCM_V1();
            fileAad = aadOf(gcm.getAad_prefix(), gcm.isSupply_aad_prefix(), gcm.getAad_file_unique());
        }
    }

    private byte[] aadOf(byte @Nullable [] stored, boolean mustBeSupplied, byte @Nullable [] unique) {
        byte[] supplied = given.aadPrefix() == null ? null : given.aadPrefix().getBytes(UTF_8);
        if (mustBeSupplied && supplied == null) {
            throw new DataException(
                    "it is encrypted with an AAD prefix that it does not store; give it as" + " expectedAadPrefix");
        }
        if (supplied != null && (stored == null ? !mustBeSupplied : !Arrays.equals(stored, supplied))) {
            throw new DataException("it was encrypted with " + (stored == null ? "no" : "another")
                    + " AAD prefix, so it is not the file that expectedAadPrefix asks for; check both");
        }
        byte[] none = new byte[0];
        return Bytes.concat(
                requireNonNullElse(supplied, requireNonNullElse(stored, none)), requireNonNullElse(unique, none));
    }

    /** Opens the footer of a file that ends in PARE. */
    static Footer ofEncrypted(byte[] bytes, long dataEnd, DecryptionProperties given) throws IOException {
        CompactBytes in = new CompactBytes(bytes, 0);
        in.skip(CompactReader.STRUCT);
        int start = in.position;
        FileCryptoMetaData crypto =
                Footer.parse(() -> Util.readFileCryptoMetaData(new ByteArrayInputStream(bytes, 0, start)));
        FileDecryptor file = new FileDecryptor(given, crypto.getEncryption_algorithm());
        Opened footer = file.open(
                        crypto.getKey_metadata(),
                        key -> ModuleCipher.ofFooter(key, file.fileAad)
                                .tryDecrypt(ModuleType.Footer, 0, bytes, start, bytes.length - start))
                .orElseThrow(() -> file.noFooterKey("decrypts its footer", crypto.getKey_metadata()));
        return file.withColumns(Footer.parse(footer.plain().array()), footer, crypto, dataEnd);
    }

    /** Verifies a plaintext footer, whose signature follows its first {@code length} bytes. */
    static Footer ofSigned(byte[] bytes, int length, long dataEnd, DecryptionProperties given) throws IOException {
        if (bytes.length - length != ModuleCipher.SIGNATURE_BYTES) {
            throw Footer.corrupt("it is encrypted, but its footer lacks a signature");
        }
        byte[] signed = Arrays.copyOf(bytes, length);
        byte[] signature = Arrays.copyOfRange(bytes, length, bytes.length);
        FileMetaData metadata = Footer.parse(signed);
        FileDecryptor file = new FileDecryptor(given, metadata.getEncryption_algorithm());
        byte[] keyMetadata = metadata.getFooter_signing_key_metadata();
        Opened footer = file.open(
                        keyMetadata,
                        key -> Optional.of(signed)
                                .filter(text ->
                                        ModuleCipher.ofFooter(key, file.fileAad).hasSigned(text, signature)))
                .orElseThrow(() -> file.noFooterKey("verifies its footer's signature", keyMetadata));
        return file.withColumns(metadata, footer, null, dataEnd);
    }

    private DataException noFooterKey(String job, byte @Nullable [] keyMetadata) {
        String text = textOf(keyMetadata);
        String wrapper = KeyMaterial.in(text, given.keyMaterial())
                .map(material -> " (a data key under the master key " + Messages.quote(material.masterName()) + ")")
                .orElse("");
        return new DataException("it is encrypted, and no key in decryptionKeys " + job + "; give its footer key"
                + wrapper + (given.aadPrefix() == null ? "" : " and its AAD prefix")
                + ", or fetch it again if it was changed");
    }

    private static String textOf(byte @Nullable [] keyMetadata) {
        return keyMetadata == null ? "" : new String(keyMetadata, UTF_8);
    }

    private Optional<Opened> open(byte @Nullable [] keyMetadata, Function<byte[], Optional<byte[]>> attempt) {
        List<byte[]> keys = candidates.computeIfAbsent(textOf(keyMetadata), this::keysFor);
        for (int index = 0; index < keys.size(); index++) {
            Optional<byte[]> plain = attempt.apply(keys.get(index));
            if (plain.isPresent()) {
                Collections.swap(keys, 0, index);
                return Optional.of(new Opened(ByteBuffer.wrap(keys.get(0)), ByteBuffer.wrap(plain.get())));
            }
        }
        return Optional.empty();
    }

    private List<byte[]> keysFor(String keyMetadata) {
        List<byte[]> keys = new ArrayList<>();
        KeyMaterial.in(keyMetadata, given.keyMaterial())
                .ifPresent(material -> given.keys()
                        .values()
                        .forEach(key -> material.unwrap(key).ifPresent(keys::add)));
        keys.addAll(given.keys().values());
        return keys;
    }

    private Footer withColumns(FileMetaData metadata, Opened footer, @Nullable FileCryptoMetaData crypto, long dataEnd)
            throws IOException {
        byte[] footerKey = footer.key().array();
        Table<Integer, Integer, ModuleCipher> ciphers = HashBasedTable.create();
        for (int index = 0; index < metadata.getRow_groupsSize(); index++) {
            RowGroup group = metadata.getRow_groups().get(index);
            int ordinal = group.isSetOrdinal() ? Short.toUnsignedInt(group.getOrdinal()) : index;
            for (int column = 0; column < group.getColumnsSize(); column++) {
                Optional<ModuleCipher> cipher = unlock(group.getColumns().get(column), ordinal, column, footerKey);
                if (cipher.isPresent()) {
                    ciphers.put(index, column, cipher.get());
                }
            }
        }
        return new Footer(
                Footer.serialize(metadata),
                dataEnd,
                new Unlocked(footer.plain(), crypto, ModuleCipher.ofFooter(footerKey, fileAad), ciphers));
    }

    /** Puts a chunk's decrypted metadata in its place, if its key is at hand. */
    private Optional<ModuleCipher> unlock(ColumnChunk chunk, int rowGroup, int column, byte[] footerKey) {
        ColumnCryptoMetaData crypto = chunk.getCrypto_metadata();
        if (crypto == null || !crypto.isSet()) {
            return Optional.empty();
        }
        Function<byte[], ModuleCipher> cipherOf = key -> new ModuleCipher(key, fileAad, hasCtrPages, rowGroup, column);
        byte[] module = requireNonNullElse(chunk.getEncrypted_column_metadata(), new byte[0]);
        if (crypto.isSetENCRYPTION_WITH_FOOTER_KEY()) {
            ModuleCipher cipher = cipherOf.apply(footerKey);
            if (module.length > 0) {
                setMetadata(chunk, cipher.decrypt(ModuleType.ColumnMetaData, module));
            }
            return Optional.of(cipher);
        }
        Optional<Opened> opened = open(
                crypto.getENCRYPTION_WITH_COLUMN_KEY().getKey_metadata(),
                key -> cipherOf.apply(key).tryDecrypt(ModuleType.ColumnMetaData, 0, module, 0, module.length));
        opened.ifPresent(found -> setMetadata(chunk, found.plain().array()));
        return opened.map(found -> cipherOf.apply(found.key().array()));
    }

    private static void setMetadata(ColumnChunk chunk, byte[] plain) {
        chunk.setMeta_data(Footer.parse(() -> Util.readColumnMetaData(new ByteArrayInputStream(plain), null, null)));
    }
}
