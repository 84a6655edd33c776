package pibmo.recall.server.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.clients.Clients;

/** Lists the only files that are served. They are in the jar, and no address names any other. */
public enum Asset {
    STYLE("page.css", "text/css"),
    SCRIPT("page.js", "text/javascript"),
    ICON("icon.svg", "image/svg+xml");

    /** The line of the style sheet that the clients' colours replace. The page's policy allows no inline style. */
    private static final String COLOURS = "/* Each client's colour */";

    final String file;
    private final String type;

    Asset(String file, String type) {
        this.file = file;
        this.type = type;
    }

    public static Optional<Asset> named(String route) {
        return Stream.of(values()).filter(asset -> asset.file.equals(route)).findFirst();
    }

    public String type() {
        return type;
    }

    public String text() {
        try (InputStream in = requireNonNull(Asset.class.getResourceAsStream(file))) {
            String text = new String(in.readAllBytes(), UTF_8);
            return this == STYLE ? text.replace(COLOURS, colours()) : text;
        } catch (IOException e) {
            throw new UncheckedIOException("the program cannot read its own " + file, e);
        }
    }

    private static String colours() {
        return Clients.INDEXED.stream()
                .map(client -> "[data-client=\"" + client.id() + "\"] { --client: " + client.colour() + "; }")
                .collect(Collectors.joining("\n"));
    }
}
