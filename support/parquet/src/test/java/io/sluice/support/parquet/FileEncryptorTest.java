package io.sluice.support.parquet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sluice.DataException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import shaded.sluice.parquet.crypto.ModuleCipherFactory.ModuleType;
import shaded.sluice.parquet.format.FileMetaData;

/** Hadoop is not on this module's class path, so these also show that none is needed. */
class FileEncryptorTest {
    private static final Map<String, byte[]> KEYS =
            Map.of("f", "0123456789abcdef".getBytes(UTF_8), "c", "0123456789abcdef01234567".getBytes(UTF_8));

    private static EncryptionProperties properties(boolean hasPlaintextFooter, boolean wrapsKeys) {
        return new EncryptionProperties(KEYS, "f", hasPlaintextFooter, false, "table", true, wrapsKeys);
    }

    private static FileEncryptor encryptor(EncryptionProperties properties) {
        return new FileEncryptor(properties, List.of(Optional.empty(), Optional.of("c")));
    }

    @ParameterizedTest
    @CsvSource({"false,false", "true,false", "false,true", "true,true"})
    void statisticsShowOnlyWithTheColumnsKey(boolean hasPlaintextFooter, boolean wrapsKeys) throws IOException {
        EncryptionProperties properties = properties(hasPlaintextFooter, wrapsKeys);
        byte[] tail = encryptor(properties).encode(Footers.twoColumns());
        Footer partial = Footers.read(tail, new DecryptionProperties(Map.of("any", KEYS.get("f")), null, false, null));
        Footer whole = Footers.read(tail, properties.forReading());

        assertThat(new String(tail, ISO_8859_1)).doesNotContain("bound of secret", "0123456789");
        assertThat(new String(Footer.serialize(partial.metadata()), ISO_8859_1))
                .contains("bound of open")
                .doesNotContain("bound of secret");
        assertThat(partial.cipherOf(0, 1)).isNull();
        assertThat(whole.rowGroups().get(0).getColumns().get(1).getMeta_data())
                .isEqualTo(Footers.twoColumns()
                        .getRow_groups()
                        .get(0)
                        .getColumns()
                        .get(1)
                        .getMeta_data());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void noChangedByteOfAFooterChangesWhatItSays(boolean hasPlaintextFooter) throws IOException {
        EncryptionProperties properties = properties(hasPlaintextFooter, false);
        byte[] tail = encryptor(properties).encode(Footers.twoColumns());
        FileMetaData sound = Footers.read(tail, properties.forReading()).metadata();
        int unnoticed = 0;
        for (int at = 0; at < tail.length; at++) {
            byte[] changed = tail.clone();
            changed[at] ^= 1;
            try {
                assertThat(Footers.read(changed, properties.forReading()).metadata())
                        .isEqualTo(sound);
                unnoticed++;
            } catch (DataException refused) {
                assertThat(refused.problem()).isNotBlank();
            }
        }
        // What stands before an encrypted footer is not authenticated, and the key's name there is not needed.
        assertThat(unnoticed).isLessThanOrEqualTo(hasPlaintextFooter ? 0 : 4);
    }

    @Test
    void aModuleOpensOnlyInItsOwnPlace() {
        FileEncryptor file = encryptor(properties(false, false));
        byte[] module = file.cipherOf(0, 1).encrypt(ModuleType.DataPage, 3, new byte[] {7});

        assertThat(file.cipherOf(0, 1).decrypt(ModuleType.DataPage, 3, module, 0, module.length))
                .containsExactly(7);
        assertThat(file.cipherOf(0, 1).tryDecrypt(ModuleType.DataPage, 4, module, 0, module.length))
                .isEmpty();
        assertThat(file.cipherOf(1, 1).tryDecrypt(ModuleType.DataPage, 3, module, 0, module.length))
                .isEmpty();
        assertThat(encryptor(properties(false, false))
                        .cipherOf(0, 1)
                        .tryDecrypt(ModuleType.DataPage, 3, module, 0, module.length))
                .isEmpty();
        assertThatThrownBy(() -> file.cipherOf(1 << 15, 1).encrypt(ModuleType.DataPage, module))
                .hasMessageContaining("32,768");
    }
}
