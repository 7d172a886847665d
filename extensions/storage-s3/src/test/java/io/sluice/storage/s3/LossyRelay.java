package io.sluice.storage.s3;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;

/** Passes connections on to a port on loopback, and loses the answer to the first request that holds some text. */
@SuppressWarnings("FutureReturnValueIgnored") // Each task ends by failing on its closed socket.
final class LossyRelay implements AutoCloseable {
    final AtomicBoolean hasLost = new AtomicBoolean();
    private final ServerSocket entrance = new ServerSocket(0, 8, InetAddress.getLoopbackAddress());
    private final ExecutorService threads = Executors.newCachedThreadPool();

    LossyRelay(int port, String mark) throws IOException {
        threads.submit((Callable<Void>) () -> {
            while (true) {
                Socket client = entrance.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port);
                AtomicBoolean isDoomed = new AtomicBoolean();
                threads.submit(() -> pass(client, server, request -> {
                    if (request.contains(mark) && !hasLost.getAndSet(true)) {
                        isDoomed.set(true);
                    }
                    return true;
                }));
                // The server may send its status at once, and the outcome only when it has one.
                threads.submit(() -> pass(server, client, answer -> !isDoomed.get() || !answer.contains("ETag")));
            }
        });
    }

    private static Void pass(Socket from, Socket to, Predicate<String> goesOn) throws IOException {
        try (from;
                to) {
            byte[] buffer = new byte[1 << 16];
            int count = from.getInputStream().read(buffer);
            while (count >= 0 && goesOn.test(new String(buffer, 0, count, ISO_8859_1))) {
                to.getOutputStream().write(buffer, 0, count);
                count = from.getInputStream().read(buffer);
            }
        }
        return null;
    }

    String url() {
        return "http://127.0.0.1:" + entrance.getLocalPort();
    }

    @Override
    public void close() throws IOException {
        entrance.close();
        threads.shutdown();
    }
}
