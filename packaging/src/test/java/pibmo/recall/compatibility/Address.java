package pibmo.recall.compatibility;

import java.net.URI;
import java.util.List;
import java.util.Objects;

/**
 * An address on the page, without the server and its token.
 *
 * @param parameters each as {@code name=value}, still encoded
 */
record Address(String route, List<String> parameters, String fragment) {
    static Address of(String link) {
        URI uri = URI.create(link);
        return new Address(
                uri.getRawPath().replaceFirst("^\\./", ""),
                uri.getRawQuery() == null
                        ? List.of()
                        : List.of(uri.getRawQuery().split("&")),
                Objects.toString(uri.getFragment(), ""));
    }

    /** What stays when the values are left out, such as {@code show[ref, q]}. */
    String kind() {
        return route
                + parameters.stream().map(parameter -> parameter.split("=")[0]).toList()
                + (fragment.isEmpty() ? "" : "#");
    }

    Address without(String parameter) {
        return new Address(
                route,
                parameters.stream().filter(other -> !other.equals(parameter)).toList(),
                fragment);
    }

    @Override
    public String toString() {
        return "./" + route + (parameters.isEmpty() ? "" : "?" + String.join("&", parameters));
    }
}
