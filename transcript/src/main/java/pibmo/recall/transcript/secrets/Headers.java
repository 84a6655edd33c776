package pibmo.recall.transcript.secrets;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** Finds the credentials of HTTP's Authorization header, and the cookies that can stand for a login. */
final class Headers {
    private static final String AUTHORIZATION = "Authorization";
    private static final String BEARER = "bearer token";
    private static final String BASIC = "basic credentials";
    private static final String ASSIGNED = "[\\\\\"'\\]]{0,4} {0,9}(?:[:,]|=>?) {0,9}\\[?[\\\\\"'`]{0,4}";
    private static final String CREDENTIALS = "((?=[\\w.~+/=-]{0,200}\\d)[\\w.~+/=-]{16,})";
    private static final LazyPattern SCHEME_AND_CREDENTIALS = new LazyPattern(
            ASSIGNED + "(?!AWS4)(?:([A-Za-z][\\w-]{1,15}) )?([\\w.~+/-]{8,16000}+(?:[:=][\\w.~+/-]{0,500}+){0,3}+)");
    private static final LazyPattern COOKIES = new LazyPattern("s?(?:" + ASSIGNED + "| \\\\?[\"']?)");
    private static final LazyPattern COOKIE =
            new LazyPattern("([\\w.%$-]{1,100}+)=(?:\\\\?\"(?=\\w))?((?:[^\\s;,=\"'`\\\\]{1,4096}+={0,2}+){0,8}+)"
                    + "(?:(?:\\\\?\")?; ?(?:[A-Za-z]{6,11}; ?){0,3})?");
    private static final LazyPattern LOGIN_COOKIE = new LazyPattern("(?i)sess|sid|auth|token|jwt|login|remember");
    private static final LazyPattern ATTRIBUTE = new LazyPattern("(?i)path|domain|expires|_ga\\w*|_gid|_fbp");

    private Headers() {}

    static void addTo(Triggers triggers) {
        // These two schemes are known without the header's name, if the credentials have a digit.
        for (String scheme : List.of("Bearer ", "bearer ")) {
            new Rule(BEARER, AUTHORIZATION, scheme, CREDENTIALS).keepingKind().addTo(triggers);
        }
        new Rule(BASIC, AUTHORIZATION, "Basic ", "((?=[A-Za-z+/]{0,200}[0-9=])[A-Za-z0-9+/]{12,}=*)")
                .keepingKind()
                .addTo(triggers);
        triggers.addAnywhere(AUTHORIZATION, Headers::authorization);
        triggers.addAnywhere("cookie", Headers::cookieHeader);
        triggers.add(" -b ", Headers::cookieOption);
    }

    private static List<Found> authorization(String text, int at) {
        Matcher match = SCHEME_AND_CREDENTIALS.at(text, at + AUTHORIZATION.length());
        if (match == null || !isCredentials(match.group(1), match.group(2))) {
            return List.of();
        }
        String scheme = match.group(1);
        boolean other = !"bearer".equalsIgnoreCase(scheme) && !"basic".equalsIgnoreCase(scheme);
        String kind = other ? "authorization" : "basic".equalsIgnoreCase(scheme) ? BASIC : BEARER;
        Found found = new Found(kind, AUTHORIZATION, match.start(2), match.end(2));
        return List.of(other ? Providers.identify(text, found) : found);
    }

    private static boolean isCredentials(@Nullable String scheme, String value) {
        return (scheme == null ? Values.isRandom(value) : Values.isTokenLike(value)) && !Values.isPlaceholder(value);
    }

    private static List<Found> cookieHeader(String text, int at) {
        return cookies(text, COOKIES.endAt(text, at + "cookie".length()));
    }

    private static List<Found> cookieOption(String text, int at) {
        return cookies(text, COOKIES.endAt(text, at + " -b".length()));
    }

    private static List<Found> cookies(String text, int from) {
        List<Found> found = new ArrayList<>();
        Matcher cookie = from < 0 ? null : COOKIE.at(text, from);
        // A browser keeps at most 180 cookies for a site.
        for (int count = 0; cookie != null && count < 180; count++) {
            String name = cookie.group(1);
            if (isLogin(name, cookie.group(2))) {
                Name own = Name.of(name);
                String kind = own.certain() ? own.kind() : "cookie";
                found.add(Providers.identify(text, new Found(kind, "Cookie " + name, cookie.start(2), cookie.end(2))));
            }
            cookie = cookie.end() > cookie.end(2) ? COOKIE.at(text, cookie.end()) : null;
        }
        return found;
    }

    private static boolean isLogin(String name, String value) {
        boolean likely = LOGIN_COOKIE.occursIn(name)
                ? value.length() >= 8 && (Values.isPasswordLike(value) || Values.isTokenLike(value))
                : value.length() >= 16 && Values.isRandom(value) && !ATTRIBUTE.matches(name);
        return likely && !Values.isPlaceholder(value);
    }
}
