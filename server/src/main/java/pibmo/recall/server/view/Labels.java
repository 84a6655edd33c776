package pibmo.recall.server.view;

import static pibmo.recall.server.view.Html.tag;

import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jsoup.nodes.Element;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.store.TurnLocation;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Mark;

/** Renders the small facts that stand beside a conversation. */
record Labels(Host host) {

    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMM yyyy", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("HH:mm", Locale.ENGLISH);

    static String day(LocalDate day) {
        return DAY.format(day);
    }

    static Element client(String id) {
        return tag("span.client", id).attr("data-client", id);
    }

    static Element link(String ref) {
        return tag("a.ref", ref).attr("href", Html.address("show", "ref", ref));
    }

    /** What became of a turn, such as "failed". */
    static List<String> statesOf(TurnLocation turn) {
        List<String> states = new ArrayList<>(0);
        if (turn.has(Mark.REFUSED)) {
            states.add("refused");
        } else if (turn.failed()) {
            states.add("failed");
        }
        if (turn.has(Mark.REWOUND)) {
            states.add("rewound");
        }
        return states;
    }

    LocalDate dayOf(Instant time) {
        return LocalDate.ofInstant(time, host.clock().getZone());
    }

    String timeOfDay(Instant time) {
        return TIME.format(time.atZone(host.clock().getZone()));
    }

    String moment(Instant time) {
        return day(dayOf(time)) + ", " + timeOfDay(time);
    }

    Element about(Conversation conversation, Instant time) {
        Element line = tag(
                "p.about",
                client(conversation.client()),
                tag("span", moment(time)),
                tag("span", conversation.project(host)));
        if (!conversation.branch().isEmpty()) {
            line.appendChild(tag("span.branch", conversation.branch()));
        }
        return conversation.deleted()
                ? line.appendChild(
                        tag("span.badge", "deleted by the client").attr("title", "Only the archive still has it."))
                : line;
    }

    Element entry(Conversation conversation, Instant time, String address) {
        return tag("a.entry", tag("h3", conversation.title()), about(conversation, time))
                .attr("href", address);
    }

    Element entry(Conversation conversation) {
        return entry(conversation, conversation.last(), Html.address("show", "ref", conversation.id()));
    }
}
