package pibmo.recall.server.view;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** Makes HTML elements with short calls. A tag is written with its classes, as in "div.card.wide". */
public final class Html {

    private Html() {}

    public static String render(Element element) {
        Document document = new Document("");
        document.outputSettings().prettyPrint(false);
        return document.appendChild(element).html();
    }

    static Element tag(String tag, Element... children) {
        return tag(tag, Stream.of(children));
    }

    static Element tag(String tag, String text) {
        return tag(tag).appendText(text);
    }

    static Element tag(String tag, Stream<Element> children) {
        String[] names = tag.split("\\.", 2);
        Element element = new Element(names[0]);
        if (names.length > 1) {
            element.attr("class", names[1].replace('.', ' '));
        }
        children.forEachOrdered(element::appendChild);
        return element;
    }

    /** Takes names and values in turn, and leaves out those whose value is empty. */
    static String address(String route, String... parameters) {
        String query = IntStream.range(0, parameters.length / 2)
                .filter(pair -> !parameters[2 * pair + 1].isEmpty())
                .mapToObj(pair -> parameters[2 * pair] + "="
                        + URLEncoder.encode(parameters[2 * pair + 1], UTF_8).replace("%3A", ":"))
                .collect(Collectors.joining("&"));
        return query.isEmpty() ? route : route + "?" + query;
    }

    /** The script puts what the address answers in its place, once it is in sight. */
    static Element later(String address, String meanwhile) {
        return tag("p.pending", meanwhile).attr("data-load", address);
    }

    /** Like {@link #later}, on a click. */
    static Element more(String address, String label) {
        return tag("button.more", label).attr("type", "button").attr("data-load", address);
    }

    /** A line for a shell, to which the script adds a button that copies it. */
    static Element command(String line) {
        return tag("div.command", tag("code", line));
    }
}
