package pibmo.recall.server.web;

import java.util.Map;

/** Holds the status, headers and body of an HTTP response. */
record Response(int status, Map<String, String> headers, String body) {

    static Response of(int status, String type, String body) {
        return new Response(status, Map.of("Content-Type", type + "; charset=utf-8"), body);
    }

    static Response html(int status, String body) {
        return of(status, "text/html", body);
    }

    /** It ends the connection, so that the rest of the request is never read. */
    static Response refusal(int status, String reason) {
        return new Response(
                status,
                Map.of("Content-Type", "text/plain; charset=utf-8", "Connection", "close", "Allow", "GET, HEAD"),
                reason + "\n");
    }

    static Response redirect(String address) {
        return new Response(303, Map.of("Location", address), "");
    }
}
