package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/**
 * A secret that one pattern describes. The pattern starts where the trigger ends, and the secret is the last group that
 * took part in the match.
 *
 * @param keepsKind whether the kind stands even if the secret is a provider's token. Scripts rely on either answer.
 */
record Rule(String kind, String name, String start, LazyPattern rest, boolean keepsKind) implements Triggers.Finder {
    Rule(String kind, String name, String start, String rest) {
        this(kind, name, start, new LazyPattern(rest), false);
    }

    Rule keepingKind() {
        return new Rule(kind, name, start, rest, true);
    }

    void addTo(Triggers triggers) {
        triggers.add(start, this);
    }

    @Override
    public List<Found> find(String text, int at) {
        Matcher match = rest.at(text, at + start.length());
        if (match == null) {
            return List.of();
        }
        int group = match.groupCount();
        while (match.start(group) < 0) {
            group--;
        }
        if (Values.isPlaceholder(match.group(group))) {
            return List.of();
        }
        Found found = new Found(kind, name, match.start(group), match.end(group));
        return List.of(keepsKind ? found : Providers.identify(text, found));
    }
}
