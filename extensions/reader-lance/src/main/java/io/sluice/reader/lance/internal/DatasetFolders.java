package io.sluice.reader.lance.internal;

import com.google.common.base.CharMatcher;
import io.sluice.OptionException;
import io.sluice.StorageException;
import io.sluice.spi.Location;
import io.sluice.spi.ReadRequest;
import java.net.URL;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.lance.fragment.DataFile;

/**
 * Finds the folder of a dataset, on the local disk or S3.
 */
final class DatasetFolders {
    static final String VERSIONS = "_versions";
    private static final Pattern URL = Pattern.compile("([A-Za-z][A-Za-z0-9+.-]*)://([^/]*)");

    private DatasetFolders() {}

    static Location find(String input, ReadRequest request) {
        checkUrl(input);
        Location given = request.location(input);
        Location folder = given.require();
        if (!folder.isFolder() || folder.child(VERSIONS).find().isEmpty()) {
            throw new StorageException(
                    given + ": there is no " + VERSIONS + "; name the folder that holds " + VERSIONS + " and data");
        }
        return folder.at(CharMatcher.is('/').trimTrailingFrom(folder.address()));
    }

    private static void checkUrl(String input) {
        Matcher url = URL.matcher(input);
        if (!url.lookingAt() || url.group(1).equalsIgnoreCase("file")) {
            return;
        }
        // The URL is not shown, since it may hold a secret.
        if (url.group(2).contains("@") || (url.group(2).contains(":") && input.contains("@")) || input.contains("?")) {
            throw new OptionException("a Lance URL cannot hold credentials or a query; give them in storageOptions");
        }
        if (!url.group(1).equalsIgnoreCase("s3")) {
            throw new OptionException("Lance datasets are read from the local disk or s3://, not " + url.group(1)
                    + "://; copy the dataset first");
        }
    }

    static Location dataFile(Location root, DataFile file) {
        return root.child("data/" + file.getPath());
    }
}
