package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.util.Locale;
import java.util.OptionalDouble;
import org.jsoup.nodes.Element;
import pibmo.recall.clients.Clients;
import pibmo.recall.host.Failure;

/** Renders what a page shows in the place of its content. */
public final class States {

    private States() {}

    public static Element error(Failure failure) {
        String heading = switch (failure.kind()) {
            case USAGE -> "That was not understood";
            case NOT_FOUND -> "Not in the archive";
            case BUSY, FAILED -> "The archive cannot be read just now";
        };
        return state(heading, sentence(failure.getMessage())).addClass("error").attr("role", "alert");
    }

    /** The script asks again until the index is there. */
    public static Element indexing(OptionalDouble progress) {
        Element bar = tag("progress").attr("aria-label", "Indexing");
        progress.ifPresent(share -> bar.attr("value", Double.toString(share)));
        return state(
                        "Indexing the archive",
                        "This page goes on by itself when that is done. Your conversations are safe meanwhile.")
                .addClass("indexing")
                .appendChild(bar);
    }

    static Element emptyArchive(ShellLines lines) {
        return state(
                        "No conversations yet",
                        "Talk to " + Clients.examples("or")
                                + ". The next sync keeps the conversation. To sync now, run:")
                .appendChild(Html.command(lines.recall("sync")));
    }

    static Element state(String heading, String advice) {
        return tag("section.state", tag("h2", heading), tag("p", advice));
    }

    static String sentence(String message) {
        return message.replaceFirst("^--(?=\\w)", "")
                .replaceAll("(?<= )--(since|until)\\b", "$1")
                .transform(text ->
                        text.isEmpty() ? text : text.substring(0, 1).toUpperCase(Locale.ROOT) + text.substring(1));
    }
}
