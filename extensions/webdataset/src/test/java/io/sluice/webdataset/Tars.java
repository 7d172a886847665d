package io.sluice.webdataset;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.sluice.Pipeline;
import io.sluice.data.Row;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveEntry;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveInputStream;
import shaded.sluice.commons.compress.archivers.tar.TarArchiveOutputStream;
import shaded.sluice.commons.compress.archivers.tar.TarConstants;

/** Packs and unpacks tar files without the code under test. Contents are Latin-1, which keeps every byte. */
final class Tars {
    private Tars() {}

    /** Each member is {@code name=content}, or {@code name>target} for a link. */
    static byte[] of(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(bytes)) {
            for (String member : members) {
                String[] parts = member.split("[=>]", 2);
                boolean isLink = member.charAt(parts[0].length()) == '>';
                byte[] content = isLink ? new byte[0] : parts[1].getBytes(ISO_8859_1);
                TarArchiveEntry entry =
                        new TarArchiveEntry(parts[0], isLink ? TarConstants.LF_LINK : TarConstants.LF_NORMAL);
                entry.setSize(content.length);
                entry.setLinkName(isLink ? parts[1] : "");
                tar.putArchiveEntry(entry);
                tar.write(content);
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }

    static Map<String, String> membersOf(Path file) throws IOException {
        Map<String, String> members = new LinkedHashMap<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(Files.newInputStream(file), "UTF-8")) {
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                members.put(entry.getName(), new String(tar.readAllBytes(), ISO_8859_1));
            }
        }
        return members;
    }

    static List<String> rows(Pipeline pipeline) {
        return pipeline.materialize().stream().map(Row::toString).toList();
    }
}
