package io.sluice.support.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.base.Throwables;
import com.google.common.net.PercentEscaper;
import io.sluice.Setting;
import io.sluice.Settings;
import io.sluice.spi.Retries;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Sends requests, follows redirects, and gives the Hub's token to the Hub alone.
 *
 * <p>It uses the JDK's blocking client, which can time out a stalled body and copies less than the asynchronous one.
 */
public final class Web {
    private static final int MOST_REDIRECTS = 10;
    static final int LAST_PORT = 65_535;
    private static final Pattern NEXT_PAGE = Pattern.compile("<([^>]+)>\\s*;\\s*rel=\"?next\"?");

    /** Escapes what a browser's address bar would, and leaves the rest as it is. */
    private static final PercentEscaper TYPED =
            new PercentEscaper("-._~:/?#[]@!$&'()*+,;=%", /* plusForSpace= */ false);

    private final Hub hub;
    private final Retries retries;
    private final boolean allowsUnknownLength;

    public Web(Settings storageOptions) {
        hub = new Hub(storageOptions);
        retries = Retries.of(storageOptions);
        allowsUnknownLength = storageOptions.get(Hub.ALLOW_UNKNOWN_LENGTH);
    }

    /** Takes its own from the options of all storages. */
    public static Web of(Map<String, String> storageOptions) {
        List<Setting> own = storageOptions.entrySet().stream()
                .filter(given -> Hub.OPTIONS.stream()
                        .anyMatch(option ->
                                option.name().equalsIgnoreCase(given.getKey().replaceAll("[-_]", ""))))
                .map(given -> Setting.of(given.getKey(), given.getValue()))
                .toList();
        return new Web(Settings.of("storage", Hub.OPTIONS, own));
    }

    public Hub hub() {
        return hub;
    }

    public Retries retries() {
        return retries;
    }

    /** Refuses an answer that ends only with its connection, as a cut one does too. */
    public void checkEndIsMarked(Reply reply) throws IOException {
        boolean isChunked = reply.header("Transfer-Encoding").orElse("").equalsIgnoreCase("chunked");
        if (!allowsUnknownLength && !isChunked && reply.number("Content-Length").isEmpty()) {
            reply.close();
            throw new IOException("the server sends neither a length nor chunks, so a cut file would pass for a whole"
                    + " one; set the storage option allowUnknownLength=true to read it all the same");
        }
    }

    public static URI parse(String url) throws IOException {
        try {
            return new URI(TYPED.escape(url));
        } catch (URISyntaxException e) {
            throw new IOException("not a valid URL: " + e.getReason());
        }
    }

    static boolean isSameOrigin(URI first, URI second) {
        return originOf(first).equalsIgnoreCase(originOf(second));
    }

    private static String originOf(URI uri) {
        int port = uri.getPort() >= 0 ? uri.getPort() : "https".equalsIgnoreCase(uri.getScheme()) ? 443 : 80;
        return uri.getScheme() + "://" + uri.getHost() + ":" + port;
    }

    /** One request, with no retry and no redirect. */
    private Reply sendOnce(String method, URI uri, @Nullable String range) throws IOException {
        if (uri.getHost() == null
                || uri.getPort() > LAST_PORT
                || !List.of("http", "https")
                        .contains(String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT))) {
            throw new IOException("not an http or https address");
        }
        if (uri.getRawUserInfo() != null) {
            throw new IOException("a name and password in the address are not supported; use a signed link");
        }
        boolean isToHub = isSameOrigin(uri, parse(hub.endpoint()));
        if (isToHub) {
            Hub.checkOnline();
        }
        HttpURLConnection connection = Proxies.connect(uri);
        connection.setRequestMethod(method);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) retries.timeout().toMillis());
        connection.setReadTimeout((int) retries.timeout().toMillis());
        connection.setRequestProperty("User-Agent", "sluice");
        connection.setRequestProperty("Accept", "*/*");
        connection.setRequestProperty("Accept-Encoding", "identity");
        if (range != null) {
            connection.setRequestProperty("Range", range);
        }
        hub.tokenFor(uri).ifPresent(token -> connection.setRequestProperty("Authorization", "Bearer " + token));
        try {
            return new Reply(connection, uri, connection.getResponseCode(), isToHub);
        } catch (UnknownHostException e) {
            throw new IOException(
                    "the host " + uri.getHost() + ", or its proxy, is not known; check its name and the network");
        } catch (IOException e) {
            if (Throwables.getCausalChain(e).stream().anyMatch(CertificateException.class::isInstance)) {
                throw new IOException("the certificate of " + uri.getHost()
                        + " is not trusted; add its issuer to Java's trust store");
            }
            // The JDK tells a proxy's refusal only in the text.
            if (String.valueOf(e.getMessage()).matches("Unable to tunnel.* 40[37]\\b.*")) {
                throw new IOException("the proxy refuses to connect to " + uri.getHost()
                        + "; check HTTPS_PROXY and NO_PROXY. To send it a password, start Java with"
                        + " -Djdk.http.auth.tunneling.disabledSchemes=");
            }
            throw Retries.Transient.broken(e);
        }
    }

    /** One request, followed through its redirects. */
    public Reply send(String method, URI uri, @Nullable String range) throws IOException {
        return send(method, uri, range, redirect -> true);
    }

    /** Follows only the redirects that pass a test. */
    public Reply send(String method, URI uri, @Nullable String range, Predicate<Reply> follows) throws IOException {
        Reply reply = sendOnce(method, uri, range);
        for (int hops = 0; reply.isRedirect() && follows.test(reply); hops++) {
            reply.close();
            URI next = reply.uri().resolve(parse(reply.header("Location").orElseThrow()));
            if (hops == MOST_REDIRECTS) {
                throw new IOException("the server redirects in a circle");
            }
            if ("https".equalsIgnoreCase(reply.uri().getScheme()) && !"https".equalsIgnoreCase(next.getScheme())) {
                throw new IOException("the server redirects from https to an address that is not encrypted");
            }
            reply = sendOnce(method, next, range);
        }
        return reply;
    }

    /** Each page of a JSON answer, with retries; none if nothing is there. */
    public List<JsonNode> jsonPages(URI first) throws IOException {
        List<JsonNode> pages = new ArrayList<>();
        Set<URI> seen = new HashSet<>();
        Optional<URI> next = Optional.of(first);
        while (next.isPresent()) {
            URI uri = next.get();
            if (!seen.add(uri)) {
                throw new IOException("the server's pages run in a circle");
            }
            next = retries.run(() -> addPage(send("GET", uri, null), pages));
        }
        return pages;
    }

    private static Optional<URI> addPage(Reply reply, List<JsonNode> pages) throws IOException {
        if (reply.isMissing() && pages.isEmpty()) {
            reply.close();
            return Optional.empty();
        }
        if (!reply.isSuccess()) {
            throw reply.refusal();
        }
        pages.add(reply.json());
        Matcher link = NEXT_PAGE.matcher(reply.header("Link").orElse(""));
        if (!link.find()) {
            return Optional.empty();
        }
        URI next = reply.uri().resolve(parse(link.group(1)));
        // A mirror passes on the links of the Hub behind it, which its users may be unable to reach.
        return Optional.of(
                isSameOrigin(next, reply.uri()) || next.getRawQuery() == null
                        ? next
                        : reply.uri().resolve(reply.uri().getRawPath() + "?" + next.getRawQuery()));
    }
}
