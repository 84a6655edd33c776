package pibmo.recall.server.view;

import static java.nio.charset.StandardCharsets.UTF_8;
import static pibmo.recall.server.view.Html.tag;

import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Element;
import pibmo.recall.agent.disk.RunningHash;

/** Renders the frame around every page's content. */
public final class Layout {

    private Layout() {}

    public static String page(String route, List<String> warnings, Element content) {
        Element head = head(
                content.select("h1").stream().map(Element::text).findFirst().orElse(""));
        head.appendChild(tag("link").attr("rel", "stylesheet").attr("href", Asset.STYLE.file));
        head.appendChild(tag("link").attr("rel", "icon").attr("href", Asset.ICON.file));
        head.appendChild(tag("script").attr("type", "module").attr("src", Asset.SCRIPT.file));
        Element bar = tag(
                "header.bar",
                tag(
                        "nav",
                        tag("a.brand", tag("img").attr("src", Asset.ICON.file).attr("alt", ""))
                                .appendText("Recall")
                                .attr("href", "./"),
                        tab("Overview", "./", route.isEmpty()),
                        tab("Projects", "project", route.equals("project")),
                        tab("Digest", "digest", route.equals("digest")),
                        tab("Code", "code", route.equals("code")),
                        tab("Usage", "usage", route.equals("usage")),
                        tab("Search", "search", route.equals("search")).appendChild(tag("kbd", "/"))));
        Element main = tag(
                "main",
                warnings.stream()
                        .map(warning ->
                                tag("p.banner", States.sentence(warning)).attr("role", "alert")));
        return "<!doctype html>"
                + Html.render(tag("html", head, tag("body", bar, main.appendChild(content)))
                        .attr("lang", "en"));
    }

    /** The start of a file that needs nothing else, up to where the content goes. It runs no script. */
    static String fileStart(String title) {
        String style = Asset.STYLE.text();
        String hash = Base64.getEncoder()
                .encodeToString(HexFormat.of()
                        .parseHex(RunningHash.of(style.getBytes(UTF_8)).sha256()));
        Element head = head(title)
                .appendChild(tag("meta")
                        .attr("http-equiv", "Content-Security-Policy")
                        .attr(
                                "content",
                                "default-src 'none'; style-src 'sha256-" + hash
                                        + "'; base-uri 'none'; form-action 'none'"))
                .appendChild(tag("meta").attr("name", "referrer").attr("content", "no-referrer"))
                .appendChild(tag("style").appendChild(new DataNode(style)));
        return "<!doctype html><html lang=\"en\">" + Html.render(head) + "<body><main class=\"file\">";
    }

    static String fileEnd() {
        return "</main></body></html>";
    }

    private static Element head(String title) {
        return tag(
                "head",
                tag("meta").attr("charset", "utf-8"),
                tag("meta").attr("name", "viewport").attr("content", "width=device-width, initial-scale=1"),
                tag("title", title.isEmpty() ? "Recall" : title + " · Recall"));
    }

    private static Element tab(String label, String address, boolean current) {
        Element tab = tag("a.tab", label).attr("href", address);
        return current ? tab.attr("aria-current", "page") : tab;
    }
}
