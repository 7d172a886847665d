package io.sluice.support.parquet;

import static com.google.common.base.Preconditions.checkArgument;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.ForwardingMap;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Loads AES keys by name. No message repeats the file's name or any of its text, since a slip of the hand puts a key
 * into either.
 */
public final class KeyFile {
    public static final String HINT = "FILE";
    public static final String RULE = "one or more keys of 16, 24 or 32 bytes, none of them all zero";

    /** The name of a key that stands alone on its line. */
    public static final String FOOTER = "footer";

    private static final String ENVIRONMENT = "env:";
    private static final int LARGEST = 1 << 20;

    private KeyFile() {}

    /** Reads a file or, after {@code env:}, a variable of the environment. It is the parser of an option. */
    public static Map<String, byte[]> load(String source) {
        if (source.startsWith(ENVIRONMENT)) {
            String text = System.getenv(source.substring(ENVIRONMENT.length()));
            if (text == null) {
                throw new IllegalArgumentException("that variable is not set; export it");
            }
            return parse(text);
        }
        try (InputStream in = Files.newInputStream(Path.of(source))) {
            return parse(new String(in.readNBytes(LARGEST), UTF_8));
        } catch (IOException | InvalidPathException e) {
            throw new IllegalArgumentException(
                    "it is not a file that can be read; give a file of NAME=KEY lines or env:VARIABLE, not a key");
        }
    }

    /** Entries are {@code NAME=KEY} or, as in parquet-java's key list, {@code NAME:KEY}, parted by lines or commas. */
    static Map<String, byte[]> parse(String text) {
        Map<String, byte[]> keys = new LinkedHashMap<>();
        List<String> entries = text.replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.strip().startsWith("#"))
                .flatMap(line -> Splitter.on(',').trimResults().omitEmptyStrings().splitToList(line).stream())
                .toList();
        for (String entry : entries) {
            List<String> parts = decode(entry).isPresent()
                    ? List.of(FOOTER, entry)
                    : Splitter.on(CharMatcher.anyOf("=:"))
                            .limit(2)
                            .trimResults()
                            .splitToList(entry);
            Optional<byte[]> key = parts.size() == 2 ? decode(parts.get(1)) : Optional.empty();
            int number = keys.size() + 1;
            checkArgument(
                    key.isPresent() && !parts.get(0).isEmpty(),
                    "its entry %s is not NAME=KEY, with a key of 16, 24 or 32 bytes in hex or base64",
                    number);
            checkArgument(keys.put(parts.get(0), key.orElseThrow()) == null, "its entry %s repeats a name", number);
        }
        return new Keys(keys);
    }

    private static Optional<byte[]> decode(String text) {
        try {
            byte[] key = text.chars().allMatch(HexFormat::isHexDigit)
                    ? HexFormat.of().parseHex(text)
                    : Base64.getDecoder().decode(text);
            return Optional.of(key).filter(KeyFile::hasKeyLength);
        } catch (IllegalArgumentException notAKey) {
            return Optional.empty();
        }
    }

    private static boolean hasKeyLength(byte[] key) {
        return key.length == 16 || key.length == 24 || key.length == 32;
    }

    static boolean isKey(byte[] key) {
        return hasKeyLength(key) && !Arrays.equals(key, new byte[key.length]);
    }

    /** Whether they keep to the {@link #RULE}. */
    public static boolean areKeys(Map<String, byte[]> keys) {
        return !keys.isEmpty() && keys.values().stream().allMatch(KeyFile::isKey);
    }

    /** A copy that outlasts the caller's wiping of its own arrays. */
    public static Map<String, byte[]> copyOf(Map<String, byte[]> keys) {
        return new Keys(Maps.transformValues(keys, byte[]::clone));
    }

    /** Its text tells nothing, and is the same in every run, as a resumed write needs of its input's options. */
    private static final class Keys extends ForwardingMap<String, byte[]> implements Serializable {
        private static final long serialVersionUID = 1;

        private final ImmutableMap<String, byte[]> keys;

        Keys(Map<String, byte[]> keys) {
            this.keys = ImmutableMap.copyOf(keys);
        }

        @Override
        protected Map<String, byte[]> delegate() {
            return keys;
        }

        @Override
        public String toString() {
            return "keys";
        }
    }
}
