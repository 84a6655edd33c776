package pibmo.recall.server.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import pibmo.recall.host.Failure;

/** Holds the route and the parameters that follow the token in an address. */
record Request(String route, Map<String, String> parameters) {

    static Request of(String route, String query) {
        Map<String, String> parameters = new HashMap<>();
        for (String pair : query.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            parameters.put(parts[0], parts.length > 1 ? URLDecoder.decode(parts[1], UTF_8) : "");
        }
        return new Request(route, parameters);
    }

    String text(String name) {
        return parameters.getOrDefault(name, "");
    }

    int number(String name, int usual, int most) {
        if (text(name).isEmpty()) {
            return usual;
        }
        if (!text(name).matches("\\d{1,9}") || Integer.parseInt(text(name)) > most) {
            throw new Failure(
                    Failure.Kind.USAGE, "\"" + name + "\" in the address must be a number up to " + most + ".");
        }
        return Integer.parseInt(text(name));
    }
}
