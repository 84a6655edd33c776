package pibmo.recall.transcript;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives one name to a git remote, whether its address is for ssh or https. The name has no credentials. */
public final class RemoteName {
    private static final Pattern ADDRESS =
            Pattern.compile("(?:[a-z+]+://)?(?:[^/]*@)?([^:/]*)(?::\\d+(?=/))?[:/]+([^?#]*?)(?:\\.git)?/*(?:[?#].*)?");

    private RemoteName() {}

    /** Such as {@code github.com/acme/shop}, or empty for a text that is no address. */
    public static String of(String address) {
        Matcher parts = ADDRESS.matcher(Text.head(address.strip(), 500).toLowerCase(Locale.ROOT));
        return parts.matches() ? parts.group(1) + "/" + parts.group(2) : "";
    }
}
