package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.function.Function;
import org.jsoup.nodes.Element;
import pibmo.recall.history.digest.Digest;
import pibmo.recall.history.digest.DigestMarkdown;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.secrets.Secrets;

/** Renders a digest with its refs as links, and as Markdown to copy. */
public record DigestView(Host host, Function<String, String> given) {
    public Element page(SearchIndex index) {
        return tag(
                "div.report",
                tag(
                        "header.heading",
                        tag("h1", "Digest"),
                        new FilterForm(host, given).withFilters(index, "digest", "the last working day")),
                FilterForm.orError(() -> digest(index)));
    }

    private Element digest(SearchIndex index) {
        Digest digest = Digest.of(index, new Criteria(given).filter(host), Digest.USUAL_CONVERSATIONS, host.clock());
        String markdown = DigestMarkdown.of(digest, host.clock().getZone());
        Element rendered = Markdown.of(markdown, Secrets::mask);
        for (Element code : rendered.select("code")) {
            if (SearchIndex.isRef(code.text())) {
                code.replaceWith(Labels.link(code.text()));
            }
        }
        return tag(
                "section.card", tag("details.source", tag("summary", "As Markdown"), Html.command(markdown)), rendered);
    }
}
