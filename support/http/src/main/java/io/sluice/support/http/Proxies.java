package io.sluice.support.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.io.IOException;
import java.net.Authenticator;
import java.net.HttpURLConnection;
import java.net.InetSocketAddress;
import java.net.PasswordAuthentication;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Connects through the proxy that the environment names, which the JDK does not look at. */
final class Proxies {
    /** The JDK reuses a connection only for the same authenticator. */
    private static final Map<String, Authenticator> BY_USER_INFO = new ConcurrentHashMap<>();

    private Proxies() {}

    static HttpURLConnection connect(URI target) throws IOException {
        String scheme = target.getScheme().toLowerCase(Locale.ROOT);
        Optional<String> stated = variable(scheme + "_proxy").or(() -> variable("all_proxy"));
        if (stated.isEmpty() || System.getProperty(scheme + ".proxyHost") != null || isExempt(target)) {
            return (HttpURLConnection) target.toURL().openConnection();
        }
        URI proxy = parse(stated.get(), scheme);
        InetSocketAddress address =
                InetSocketAddress.createUnresolved(proxy.getHost(), proxy.getPort() < 0 ? 80 : proxy.getPort());
        HttpURLConnection connection =
                (HttpURLConnection) target.toURL().openConnection(new Proxy(Proxy.Type.HTTP, address));
        if (proxy.getRawUserInfo() != null) {
            connection.setAuthenticator(BY_USER_INFO.computeIfAbsent(proxy.getRawUserInfo(), Login::new));
        }
        return connection;
    }

    private static Optional<String> variable(String name) {
        return Hub.variable(name).or(() -> Hub.variable(name.toUpperCase(Locale.ROOT)));
    }

    /** The text may hold a password, so no error shows it. */
    private static URI parse(String text, String scheme) throws IOException {
        String problem = scheme.toUpperCase(Locale.ROOT)
                + "_PROXY or ALL_PROXY is not the address of an HTTP proxy; write http://HOST:PORT";
        try {
            URI proxy = new URI(text.contains("://") ? text.strip() : "http://" + text.strip());
            if (proxy.getHost() == null
                    || proxy.getPort() > Web.LAST_PORT
                    || !"http".equalsIgnoreCase(proxy.getScheme())) {
                throw new IOException(problem);
            }
            return proxy;
        } catch (URISyntaxException e) {
            throw new IOException(problem);
        }
    }

    private static boolean isExempt(URI target) {
        String host = "." + CharMatcher.anyOf("[]").removeFrom(target.getHost().toLowerCase(Locale.ROOT));
        return Splitter.on(',')
                .trimResults()
                .omitEmptyStrings()
                .splitToList(variable("no_proxy").orElse("").toLowerCase(Locale.ROOT))
                .stream()
                .map(name -> "." + CharMatcher.anyOf("*.").trimLeadingFrom(name))
                .anyMatch(suffix -> suffix.equals(".")
                        || host.endsWith(suffix)
                        || (host + ":" + target.getPort()).endsWith(suffix));
    }

    /** Answers the proxy, and never a server behind it. */
    private static final class Login extends Authenticator {
        private final PasswordAuthentication login;

        Login(String userInfo) {
            String[] parts = userInfo.replace("+", "%2B").split(":", 2);
            login = new PasswordAuthentication(
                    URLDecoder.decode(parts[0], UTF_8),
                    URLDecoder.decode(parts.length > 1 ? parts[1] : "", UTF_8).toCharArray());
        }

        @Override
        protected @Nullable PasswordAuthentication getPasswordAuthentication() {
            return getRequestorType() == RequestorType.PROXY ? login : null;
        }
    }
}
