package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;

/**
 * Renders Markdown as inert elements: its HTML stays text, an image is only named, and a link leads only to the web.
 */
final class Markdown {

    private static final List<Extension> EXTENSIONS = List.of(
            TablesExtension.create(),
            StrikethroughExtension.builder().requireTwoTildes(true).build());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .extensions(EXTENSIONS)
            .escapeHtml(true)
            .softbreak("<br>")
            .build();
    private static final Pattern WEB = Pattern.compile("(?i)https?://[^/\\s].*");

    /** Parsing can take time by the square of a text's length. */
    private static final int LONGEST = 100_000;

    private Markdown() {}

    /** Masks again, since taking out an escape can complete a secret. */
    static Element of(String text, UnaryOperator<String> mask) {
        try {
            return text.length() > LONGEST ? tag("div.plain", text) : rendered(text, mask);
        } catch (StackOverflowError nestedTooDeep) {
            return tag("div.plain", text);
        }
    }

    private static Element rendered(String text, UnaryOperator<String> mask) {
        Element body = Jsoup.parseBodyFragment(
                        LiteralSigns.restore(RENDERER.render(PARSER.parse(LiteralSigns.hide(text)))))
                .body();
        for (Element image : body.select("img")) {
            image.replaceWith(
                    tag("span.inert", "[image: " + (image.attr("alt") + " " + image.attr("src")).strip() + "]"));
        }
        for (Element link : body.select("a")) {
            String target = mask.apply(link.attr("href"));
            link.clearAttributes().attr("title", target);
            if (WEB.matcher(target).matches()) {
                link.attr("href", target).attr("rel", "noopener noreferrer").attr("target", "_blank");
            } else {
                link.tagName("span").addClass("inert");
            }
        }
        body.nodeStream(TextNode.class).toList().forEach(node -> node.text(mask.apply(node.getWholeText())));
        for (Element code : body.select("pre > code")) {
            String language = code.className().replaceFirst("^language-", "");
            code.replaceWith(Code.of(code.wholeText().stripTrailing(), language));
        }
        return tag("div.prose").appendChildren(List.copyOf(body.childNodes()));
    }
}
