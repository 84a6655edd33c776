package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** Finds the names that suggest a secret, and passes each on by what stands between the name and its value. */
final class NamedSecrets {
    /** Every telling name has one of these in it. */
    private static final String STEMS = "pass pwd _pw secret token key auth cred _pat salt psk";

    private static final String FOLLOWERS = " \t\r\n=:?\"'`\\*]>(,：";
    private static final String CLOSE = "(?:\\\\{0,3}[\"']|[`*\\]]){0,5}+";
    private static final LazyPattern SIGN =
            new LazyPattern(CLOSE + "(?: \\([\\w -]{1,30}\\)\\*{0,2})?[ \\t]{0,40}+\\??[=:：](?:[*_]{1,2}(?= ))?");

    /** Kubernetes, ECS, Terraform and XML settings give a name and its value as two fields. */
    private static final LazyPattern PAIR = new LazyPattern(
            CLOSE
                    + "(?:[\\s,\\d→|:+>#-]|\\\\[nrt]){1,100}+[\\\\\"']{0,4}(?:Parameter)?(?:[Vv]alue|default(?= {1,20}=)|body)[\\\\\"']{0,4}(?: {0,20}[:=]|(?<=--\\w{4,5}) )");

    private static final LazyPattern ELEMENT = new LazyPattern(">([^<\\s]{4,500})</");
    private static final Rule SIGNATURE = new Rule(
            "signature in a URL",
            "sig",
            "sig=",
            "(?<=(?:[?&;]|u0026)sig=)((?=[\\w%+/=-]{0,100}[A-Z\\d])[\\w%+/=-]{16,})");

    private NamedSecrets() {}

    static void addTo(Triggers triggers) {
        Triggers.Finder finder = NamedSecrets::find;
        for (String stem : STEMS.split(" ", -1)) {
            triggers.addAnywhere(stem, finder);
        }
        triggers.add("pw:", finder);
        triggers.add("pw=", finder);
        triggers.addAnywhere(SIGNATURE.start(), SIGNATURE);
        String value = "(?<=[?&;-]Signature=)([\\w%+/=~-]{20,})";
        new Rule(SIGNATURE.kind(), "Signature", "Signature=", value).addTo(triggers);
    }

    private static List<Found> find(String text, int stem) {
        int end = Name.endAfter(text, stem);
        if (end == text.length() || FOLLOWERS.indexOf(text.charAt(end)) < 0 || text.charAt(end - 1) == '.') {
            return List.of();
        }
        int start = Name.startOfPhrase(text, Name.startBefore(text, stem, Name.LONGEST));
        Name name = Name.of(text.substring(start, end));
        if (name.kind().isEmpty()) {
            return List.of();
        }
        int sign = SIGN.endAt(text, end);
        if (sign >= 0) {
            List<Found> found = Assignments.after(text, name, start, sign);
            found = found.isEmpty() ? paired(text, name, sign) : found;
            return found.isEmpty() ? Phrases.onNextLine(text, name, sign) : found;
        }
        if (start > 0 && text.charAt(start - 1) == '<' && text.charAt(end) == '>') {
            return element(text, name, end);
        }
        List<Found> found = paired(text, name, end);
        return found.isEmpty() ? Phrases.after(text, name, start, end) : found;
    }

    private static List<Found> paired(String text, Name name, int from) {
        int sign = PAIR.endAt(text, from);
        return sign < 0 ? List.of() : Assignments.afterField(text, name, sign);
    }

    private static List<Found> element(String text, Name name, int end) {
        Matcher match = ELEMENT.at(text, end);
        return match != null && Assignments.suits(name, match.group(1))
                ? List.of(
                        Providers.identify(text, new Found(name.kind(), name.spelled(), match.start(1), match.end(1))))
                : List.of();
    }
}
