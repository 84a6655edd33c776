package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** Finds the credentials before a URL's host, and the paths of webhooks. {@link NamedSecrets} has the parameters. */
final class Urls {
    private static final String HOST = "@(?<host>[\\w.-]{1,200}|\\[[\\w:]{0,45})";
    private static final LazyPattern TOKEN =
            new LazyPattern("://(?<secret>[\\w.~%+=-]{12,500}+)(?::(?:x-oauth-basic|[xX])?)?" + HOST);
    private static final LazyPattern PASSWORD = new LazyPattern(
            "://[^\\s/:\"']{0,200}+:(?![$<{*]|\\d+[/?#])(?<secret>(?:(?!\\\\n|://)[^\\s\"']){1,200})" + HOST);

    /** Columns: the host, and the rest of the URL. */
    private static final String[][] WEBHOOKS = {
        {"hooks.slack.com", "/(?:services|workflows|triggers)/([\\w/+]{30,})"},
        {"discord.com", "/api/(?:v\\d+/)?webhooks/\\d{1,30}/([\\w-]{30,})"},
        {"discordapp.com", "/api/(?:v\\d+/)?webhooks/\\d{1,30}/([\\w-]{30,})"},
        {"webhook.office.com", "/webhook\\w{0,4}/([\\w@/-]{40,})"},
        {"outlook.office.com", "/webhook/([\\w@/-]{40,})"},
        {"hooks.zapier.com", "/hooks/catch/(\\d{1,30}/\\w{5,})"},
        {"maker.ifttt.com", "/trigger/[\\w/]{1,100}/key/([\\w-]{20,})"},
        {"open.feishu.cn", "/open-apis/bot/v2/hook/([\\w-]{30,})"},
        {"hc-ping.com", "/([\\w-]{22,})"}
    };

    private Urls() {}

    static void addTo(Triggers triggers) {
        triggers.add("://", Urls::credentials);
        for (String[] row : WEBHOOKS) {
            new Rule("webhook", row[0], row[0], row[1]).addTo(triggers);
        }
    }

    private static List<Found> credentials(String text, int at) {
        Matcher token = TOKEN.at(text, at);
        if (token != null && Values.isTokenLike(token.group("secret"))) {
            return List.of(Providers.identify(text, found("token in a URL", token)));
        }
        Matcher password = PASSWORD.at(text, at);
        return password == null || Values.isPlaceholder(password.group("secret"))
                ? List.of()
                : List.of(found("password in a URL", password));
    }

    private static Found found(String kind, Matcher url) {
        String host = url.group("host");
        return new Found(kind, host.startsWith("[") ? host + "]" : host, url.start("secret"), url.end("secret"));
    }
}
