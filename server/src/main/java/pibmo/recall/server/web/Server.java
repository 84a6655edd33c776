package pibmo.recall.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.concurrent.Executors;
import pibmo.recall.host.Failure;

/** Serves the page on loopback, until the process ends. */
public final class Server {

    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy", POLICY,
            // The address holds the token.
            "Referrer-Policy", "no-referrer",
            "Cache-Control", "no-store",
            "X-Content-Type-Options", "nosniff",
            "X-DNS-Prefetch-Control", "off",
            "Cross-Origin-Resource-Policy", "same-origin",
            "Cross-Origin-Opener-Policy", "same-origin");

    /** The JDK's server takes its limits only from properties, when its class is loaded. */
    private static final Map<String, String> LIMITS = Map.of(
            "sun.net.httpserver.maxReqHeaderSize", "131072",
            "sun.net.httpserver.maxReqTime", "10",
            "sun.net.httpserver.drainAmount", "0",
            "sun.net.httpserver.nodelay", "true",
            "jdk.httpserver.maxConnections", "200");

    private final AuthFilter auth;
    private final Site site;

    private Server(AuthFilter auth, Site site) {
        this.auth = auth;
        this.site = site;
    }

    /** With port 0, on any that is free. */
    public static Server start(Site site, int port) {
        LIMITS.forEach(System::setProperty);
        try {
            HttpServer http = HttpServer.create(
                    new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port), 0);
            Server server = new Server(new AuthFilter(http.getAddress().getPort()), site);
            http.createContext("/", server::handle);
            http.setExecutor(Executors.newCachedThreadPool());
            http.start();
            return server;
        } catch (IOException e) {
            throw new Failure(
                    "cannot listen on " + AuthFilter.LOOPBACK + ":" + port + ": " + e.getMessage()
                            + ". Choose another --port, or leave it out.",
                    e);
        }
    }

    public String address() {
        return auth.address();
    }

    /** An address that other users may see in the list of processes: it works once, and not for them. */
    public String invitation() {
        return auth.invitation();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Response response = auth.pass(exchange, site::answer);
            HEADERS.forEach(exchange.getResponseHeaders()::set);
            response.headers().forEach(exchange.getResponseHeaders()::set);
            byte[] body = response.body().getBytes(UTF_8);
            boolean bare = body.length == 0 || exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(response.status(), bare ? -1 : body.length);
            if (!bare) {
                exchange.getResponseBody().write(body);
                exchange.getResponseBody().flush();
            }
        }
    }
}
