package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.sluice.DataException;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import shaded.sluice.parquet.crypto.AesGcmDecryptor;
import shaded.sluice.parquet.crypto.AesGcmEncryptor;
import shaded.sluice.parquet.crypto.AesMode;
import shaded.sluice.parquet.crypto.ModuleCipherFactory;
import shaded.sluice.parquet.crypto.ParquetCryptoRuntimeException;

/**
 * The PKMT1 key material of parquet-java's and pyarrow's key tools: a data key, wrapped by a named master key. A master
 * key wraps as {@code KeyToolkit.encryptKeyLocally} does, with its name as the AAD. Their own parser needs Hadoop.
 *
 * @see <a href="https://github.com/apache/parquet-format/blob/master/Encryption.md#43-key-metadata">Key metadata</a>
 */
final class KeyMaterial {
    private static final String TYPE = "PKMT1";

    private final JsonNode fields;

    private KeyMaterial(JsonNode fields) {
        this.fields = fields;
    }

    /**
     * The material in a key's metadata, if that is PKMT1.
     *
     * @param external the text of the file that holds the material which metadata only refers to
     */
    static Optional<KeyMaterial> in(String keyMetadata, @Nullable String external) {
        return Optional.of(keyMetadata)
                .filter(text -> text.contains(TYPE))
                .flatMap(JsonKeys::parse)
                .map(fields -> fields.path("internalStorage").asBoolean(true) ? fields : referredTo(fields, external))
                .map(KeyMaterial::new);
    }

    private static JsonNode referredTo(JsonNode reference, @Nullable String external) {
        return Optional.ofNullable(external)
                .flatMap(JsonKeys::parse)
                .flatMap(all -> JsonKeys.parse(
                        all.path(reference.path("keyReference").asText()).asText()))
                .orElseThrow(
                        () -> new DataException("it is encrypted with keys that are in its _KEY_MATERIAL_FOR_ file,"
                                + " which is missing or damaged; put that beside it"));
    }

    /** The metadata of a data key. */
    static byte[] wrap(byte[] dataKey, String masterName, byte[] masterKey, boolean isFooterKey) {
        byte[] wrapped = ((AesGcmEncryptor) ModuleCipherFactory.getEncryptor(AesMode.GCM, masterKey))
                .encrypt(false, dataKey, masterName.getBytes(UTF_8));
        ObjectNode fields = JsonNodeFactory.instance
                .objectNode()
                .put("keyMaterialType", TYPE)
                .put("internalStorage", true)
                .put("isFooterKey", isFooterKey)
                .put("masterKeyID", masterName)
                .put("doubleWrapping", false)
                .put("wrappedDEK", Base64.getEncoder().encodeToString(wrapped));
        if (isFooterKey) {
            fields.put("kmsInstanceID", "DEFAULT").put("kmsInstanceURL", "DEFAULT");
        }
        return fields.toString().getBytes(UTF_8);
    }

    String masterName() {
        return fields.path("masterKeyID").asText();
    }

    /** The data key, if this master key wrapped it. */
    Optional<byte[]> unwrap(byte[] masterKey) {
        byte[] name = masterName().getBytes(UTF_8);
        try {
            byte[] dataKey = fields.path("doubleWrapping").asBoolean()
                    ? unwrap("wrappedDEK", unwrap("wrappedKEK", masterKey, name), bytesOf("keyEncryptionKeyID"))
                    : unwrap("wrappedDEK", masterKey, name);
            return Optional.of(dataKey).filter(KeyFile::isKey);
        } catch (ParquetCryptoRuntimeException | IllegalArgumentException otherKey) {
            return Optional.empty();
        }
    }

    private byte[] unwrap(String field, byte[] key, byte[] aad) {
        byte[] wrapped = bytesOf(field);
        return ((AesGcmDecryptor) ModuleCipherFactory.getDecryptor(AesMode.GCM, key))
                .decrypt(wrapped, 0, wrapped.length, aad);
    }

    private byte[] bytesOf(String field) {
        return Base64.getDecoder().decode(fields.path(field).asText());
    }
}
