package io.sluice.internal.spill;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** AES-CTR under a key that is never stored, for rows that come from or go to encrypted files. */
final class SpillCipher {
    private static final int KEY_BYTES = 32;
    private static final int COUNTER_BYTES = 16;

    /** The JVM uses the processor's AES only after many calls. */
    private static final int STEP_BYTES = 1 << 10;

    private final SecretKeySpec key;

    SpillCipher() {
        byte[] secret = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(secret);
        key = new SecretKeySpec(secret, "AES");
    }

    /** Encrypts or decrypts in place the chunk that starts at a position, which no other chunk does. */
    @CanIgnoreReturnValue
    byte[] apply(long position, byte[] bytes) {
        try {
            Cipher cipher = Cipher.getInstance("AES/CTR/NoPadding");
            byte[] counter =
                    ByteBuffer.allocate(COUNTER_BYTES).putLong(position).array();
            cipher.init(Cipher.ENCRYPT_MODE, key, new IvParameterSpec(counter));
            for (int at = 0; at < bytes.length; at += STEP_BYTES) {
                cipher.update(bytes, at, Math.min(STEP_BYTES, bytes.length - at), bytes, at);
            }
            return bytes;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("this JVM has no AES", e);
        }
    }
}
