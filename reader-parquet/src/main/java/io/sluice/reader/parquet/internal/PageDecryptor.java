package io.sluice.reader.parquet.internal;

import io.sluice.support.parquet.CompactBytes;
import io.sluice.support.parquet.ModuleCipher;
import io.sluice.support.parquet.StoredChunk;
import java.io.IOException;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;

/**
 * Decrypts the page headers of one chunk in order, and its pages in any.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encryption.md#442-aad-suffix">AAD suffix</a>
 */
final class PageDecryptor {
    private final ModuleCipher cipher;
    private boolean isAtDictionary;
    private int dataPages;

    PageDecryptor(ModuleCipher cipher, StoredChunk chunk) {
        this.cipher = cipher;
        isAtDictionary = chunk.startsWithDictionary();
    }

    PageHeader nextHeader(byte[] data, int from, int length) throws IOException {
        ModuleType type = isAtDictionary ? ModuleType.DictionaryPageHeader : ModuleType.DataPageHeader;
        int ordinal = isAtDictionary ? 0 : dataPages++;
        isAtDictionary = false;
        return new PageHeader(
                new CompactBytes(cipher.decrypt(type, ordinal, data, from, length), "a page header"), ordinal);
    }

    /** Arrow encrypts the levels of a version 2 page with its values. parquet-java leaves them in front. */
    PageBuffer decrypt(PageHeader header, PageBuffer stored, int levelBytes) {
        int clear = ModuleCipher.isModule(stored.data, stored.position + levelBytes, stored.remaining() - levelBytes)
                ? levelBytes
                : 0;
        byte[] plain = cipher.decrypt(
                header.type == PageHeader.Type.DICTIONARY ? ModuleType.DictionaryPage : ModuleType.DataPage,
                header.ordinal,
                stored.data,
                stored.position + clear,
                stored.remaining() - clear);
        byte[] page = new byte[clear + plain.length + Pages.PADDING];
        System.arraycopy(stored.data, stored.position, page, 0, clear);
        System.arraycopy(plain, 0, page, clear, plain.length);
        return new PageBuffer(page, 0, clear + plain.length);
    }
}
