package io.sluice.reader.parquet.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sluice.OptionException;
import io.sluice.Settings;
import io.sluice.SluiceException;
import io.sluice.reader.parquet.ParquetReadOptions;
import io.sluice.spi.Input;
import io.sluice.spi.Limits;
import io.sluice.spi.RandomAccess;
import io.sluice.spi.ReadRequest;
import io.sluice.spi.Storage;
import io.sluice.support.parquet.DecryptionProperties;
import io.sluice.support.parquet.Footer;
import java.io.IOException;
import java.io.Serializable;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The user's keys, and the key material that key tools leave beside the files.
 *
 * @param materialByLocation by the location of the Parquet file that it is for
 */
record FileKeys(DecryptionProperties properties, Map<String, String> materialByLocation) implements Serializable {
    private static final String PREFIX = "_KEY_MATERIAL_FOR_";
    private static final String SUFFIX = ".json";

    static DecryptionProperties propertiesOf(Settings settings) {
        Optional<Map<String, byte[]>> keys = settings.find(ParquetReadOptions.DECRYPTION_KEYS);
        Optional<String> aadPrefix = settings.find(ParquetReadOptions.EXPECTED_AAD_PREFIX);
        if (keys.isEmpty() && aadPrefix.isPresent()) {
            throw new OptionException("expectedAadPrefix cannot be checked without decryptionKeys; give both");
        }
        return keys.isEmpty()
                ? DecryptionProperties.NONE
                : new DecryptionProperties(
                        keys.get(), aadPrefix.orElse(null), settings.get(ParquetReadOptions.ALLOW_UNENCRYPTED), null);
    }

    static FileKeys of(ReadRequest request) {
        DecryptionProperties properties = propertiesOf(request.settings());
        Map<String, String> material = new HashMap<>();
        if (!properties.keys().isEmpty()) {
            request.files().stream()
                    .map(file -> file.location().substring(0, file.location().lastIndexOf('/') + 1))
                    .distinct()
                    .forEach(folder -> addMaterial(request, folder, material));
        }
        return new FileKeys(properties, material);
    }

    private static void addMaterial(ReadRequest request, String folder, Map<String, String> material) {
        try {
            Storage storage = request.storage(folder);
            for (Storage.Entry entry : storage.canList() ? storage.list(folder) : List.<Storage.Entry>of()) {
                String name = entry.name();
                if (name.startsWith(PREFIX) && name.endsWith(SUFFIX) && !entry.isFolder()) {
                    try (RandomAccess file = storage.open(entry)) {
                        material.put(
                                folder + name.substring(PREFIX.length(), name.length() - SUFFIX.length()),
                                new String(file.read(0, request.limits().checkCell(file.size(), name)), UTF_8));
                    }
                }
            }
        } catch (IOException | SluiceException e) {
            // The user may have no right to anything but the input. A file that needs its material says so.
        }
    }

    Footer footerOf(Input input, RandomAccess file, Limits limits) throws IOException {
        String material = materialByLocation.isEmpty() ? null : materialByLocation.get(input.location());
        return Footer.read(file, limits, material == null ? properties : properties.withKeyMaterial(material));
    }

    @Override
    public String toString() {
        return properties.toString();
    }
}
