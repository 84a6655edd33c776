package pibmo.recall.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Decides who is let in. The token is the first part of every path rather than a cookie, which a browser would also
 * send to other people's servers on this machine's other ports.
 */
final class AuthFilter {

    static final String LOOPBACK = "127.0.0.1";

    private static final int LONGEST_ADDRESS = 32 * 1024;
    private static final int OWNER_COLUMN = 7;

    private final int port;
    private final String token = secret();
    private final String ticket = secret();
    private final AtomicBoolean invited = new AtomicBoolean();

    AuthFilter(int port) {
        this.port = port;
    }

    String address() {
        return "http://" + LOOPBACK + ":" + port + "/" + token + "/";
    }

    String invitation() {
        invited.set(true);
        return "http://" + LOOPBACK + ":" + port + "/" + ticket;
    }

    Response pass(HttpExchange exchange, Function<Request, Response> site) {
        Optional<Response> refusal = refusal(exchange);
        if (refusal.isPresent()) {
            return refusal.get();
        }
        URI uri = exchange.getRequestURI();
        String[] parts = (uri.getRawPath() + "/").split("/", 3);
        if (isSame(parts[1], ticket)
                && isFromThisUser(exchange.getRemoteAddress().getPort())
                && invited.getAndSet(false)) {
            return Response.redirect(address());
        }
        if (!isSame(parts[1], token)) {
            return Response.refusal(
                    403, "Open the whole address that \"recall serve\" printed. It is another at each start.");
        }
        return parts[2].isEmpty()
                ? Response.redirect(address())
                : site.apply(Request.of(
                        parts[2].substring(0, parts[2].length() - 1), Objects.toString(uri.getRawQuery(), "")));
    }

    private Optional<Response> refusal(HttpExchange exchange) {
        Headers headers = exchange.getRequestHeaders();
        List<String> hosts = headers.getOrDefault("Host", List.of());
        // Any other name may be a web page's own, which it has pointed at this machine.
        if (hosts.size() != 1
                || Stream.of(LOOPBACK, "localhost")
                        .noneMatch(name -> hosts.get(0).equalsIgnoreCase(name + ":" + port)
                                || (port == 80 && hosts.get(0).equalsIgnoreCase(name)))) {
            return Optional.of(Response.refusal(
                    403, "This page answers only as " + LOOPBACK + ":" + port + " or localhost:" + port + "."));
        }
        if (headers.containsKey("Transfer-Encoding")
                || !headers.getOrDefault("Content-Length", List.of("0")).equals(List.of("0"))) {
            return Optional.of(Response.refusal(413, "This page only reads, and takes no request body."));
        }
        if (!List.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
            return Optional.of(Response.refusal(405, "This page only reads."));
        }
        return exchange.getRequestURI().toString().length() > LONGEST_ADDRESS
                ? Optional.of(Response.refusal(
                        414, "The address is longer than " + LONGEST_ADDRESS + " characters. Search for less text."))
                : Optional.empty();
    }

    /** Linux tells who owns each socket. Root could read the archive anyway, and relays a Windows browser under WSL. */
    private boolean isFromThisUser(int peerPort) {
        List<String[]> sockets = new ArrayList<>();
        for (String table : List.of("/proc/net/tcp", "/proc/net/tcp6")) {
            try {
                Files.readAllLines(Path.of(table))
                        .forEach(line -> sockets.add(line.strip().split(" +", -1)));
            } catch (IOException notOnThisSystem) {
                // Then it is enough that the ticket works once.
            }
        }
        Set<String> owners = ownersOf(sockets, peerPort, port);
        owners.removeAll(ownersOf(sockets, port, 0));
        return Set.of("0").containsAll(owners);
    }

    private static Set<String> ownersOf(List<String[]> sockets, int from, int to) {
        HexFormat hex = HexFormat.of().withUpperCase();
        return sockets.stream()
                .filter(row -> row.length > OWNER_COLUMN
                        && row[1].endsWith("0100007F:" + hex.toHexDigits((short) from))
                        && row[2].endsWith(":" + hex.toHexDigits((short) to)))
                .map(row -> row[OWNER_COLUMN])
                .collect(Collectors.toCollection(HashSet::new));
    }

    private static boolean isSame(String given, String secret) {
        return MessageDigest.isEqual(secret.getBytes(UTF_8), given.getBytes(UTF_8));
    }

    private static String secret() {
        byte[] bytes = new byte[16];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
