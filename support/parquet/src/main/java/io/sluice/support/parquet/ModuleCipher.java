package io.sluice.support.parquet;

import com.google.common.primitives.Bytes;
import io.sluice.DataException;
import io.sluice.support.bytes.LittleEndian;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.Optional;
import shaded.sluice.parquet.crypto.AesCipher;
import shaded.sluice.parquet.crypto.AesCtrDecryptor;
import shaded.sluice.parquet.crypto.AesGcmDecryptor;
import shaded.sluice.parquet.crypto.AesGcmEncryptor;
import shaded.sluice.parquet.crypto.AesMode;
import shaded.sluice.parquet.crypto.ModuleCipherFactory;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.crypto.ParquetCryptoRuntimeException;
import shaded.sluice.parquet.format.BlockCipher;

/**
 * Encrypts and decrypts the modules of one column chunk, or a footer, with parquet-hadoop's ciphers. A module starts with
 * its length. Thread-safe.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encryption.md#51-encrypted-module-serialization">Encrypted module serialization</a>
 */
public final class ModuleCipher {
    public static final int SIGNATURE_BYTES = AesCipher.NONCE_LENGTH + AesCipher.GCM_TAG_LENGTH;

    private final byte[] key;
    private final byte[] fileAad;
    private final boolean hasCtrPages;
    private final int rowGroup;
    private final int column;

    ModuleCipher(byte[] key, byte[] fileAad, boolean hasCtrPages, int rowGroup, int column) {
        this.key = key;
        this.fileAad = fileAad;
        this.hasCtrPages = hasCtrPages;
        this.rowGroup = rowGroup;
        this.column = column;
    }

    static ModuleCipher ofFooter(byte[] key, byte[] fileAad) {
        return new ModuleCipher(key, fileAad, /* hasCtrPages= */ false, 0, 0);
    }

    private AesMode modeOf(ModuleType type) {
        boolean isPage = type == ModuleType.DataPage || type == ModuleType.DictionaryPage;
        return isPage && hasCtrPages ? AesMode.CTR : AesMode.GCM;
    }

    private byte[] aadOf(ModuleType type, int page) {
        if (Math.max(Math.max(rowGroup, column), page) > Short.MAX_VALUE) {
            throw new DataException("an encrypted file has at most 32,768 columns, row groups, and pages in a chunk;"
                    + " write fewer to each file");
        }
        return AesCipher.createModuleAAD(fileAad, type, rowGroup, column, page);
    }

    public byte[] encrypt(ModuleType type, byte[] plain) {
        return encrypt(type, 0, plain);
    }

    /** The {@code page} counts the chunk's data pages, and matters only for those and their headers. */
    public byte[] encrypt(ModuleType type, int page, byte[] plain) {
        return ModuleCipherFactory.getEncryptor(modeOf(type), key).encrypt(plain, aadOf(type, page));
    }

    public byte[] decrypt(ModuleType type, byte[] module) {
        return decrypt(type, 0, module, 0, module.length);
    }

    /** Decrypts the module that fills a range of an array. */
    public byte[] decrypt(ModuleType type, int page, byte[] data, int from, int length) {
        return tryDecrypt(type, page, data, from, length).orElseThrow(() -> changed(type));
    }

    public static DataException changed(ModuleType type) {
        return new DataException("an encrypted " + type
                + " fails authentication; the file was changed or is corrupt, so" + " fetch it again");
    }

    /** Whether a range starts with the length of the rest of it. */
    public static boolean isModule(byte[] data, int from, int length) {
        return length >= Integer.BYTES && LittleEndian.getInt(data, from) == length - Integer.BYTES;
    }

    /** Empty if this is not its key, or it was changed. GCM cannot tell which. */
    Optional<byte[]> tryDecrypt(ModuleType type, int page, byte[] data, int from, int length) {
        if (!isModule(data, from, length)) {
            return Optional.empty();
        }
        int start = from + Integer.BYTES;
        int size = length - Integer.BYTES;
        byte[] aad = aadOf(type, page);
        try {
            BlockCipher.Decryptor cipher = ModuleCipherFactory.getDecryptor(modeOf(type), key);
            return Optional.of(
                    cipher instanceof AesCtrDecryptor ctr
                            ? ctr.decrypt(data, start, size, aad)
                            : ((AesGcmDecryptor) cipher).decrypt(data, start, size, aad));
        } catch (ParquetCryptoRuntimeException e) {
            return Optional.empty();
        }
    }

    /** The nonce and the tag that encrypting a footer gives. */
    byte[] sign(byte[] footer) {
        return signatureIn(encrypt(ModuleType.Footer, footer));
    }

    boolean hasSigned(byte[] footer, byte[] signature) {
        byte[] module = ((AesGcmEncryptor) ModuleCipherFactory.getEncryptor(AesMode.GCM, key))
                .encrypt(true, footer, Arrays.copyOf(signature, AesCipher.NONCE_LENGTH), aadOf(ModuleType.Footer, 0));
        return MessageDigest.isEqual(signatureIn(module), signature);
    }

    private static byte[] signatureIn(byte[] module) {
        return Bytes.concat(
                Arrays.copyOfRange(module, Integer.BYTES, Integer.BYTES + AesCipher.NONCE_LENGTH),
                Arrays.copyOfRange(module, module.length - AesCipher.GCM_TAG_LENGTH, module.length));
    }
}
