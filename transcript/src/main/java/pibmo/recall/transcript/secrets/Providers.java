package pibmo.recall.transcript.secrets;

import java.util.List;
import java.util.regex.Matcher;
import pibmo.recall.transcript.secrets.Secrets.Found;

/** The tokens that show their provider, mostly by a prefix. Lengths are minimums, since providers lengthen tokens. */
final class Providers {
    private static final int LONGEST_LEAD = 20;
    private static final String URL_SAFE_20 = "[\\w-]{20,}";
    private static final String ALPHANUMERIC_30 = "[A-Za-z0-9]{30,}";
    private static final String HEX_32 = "[a-f0-9]{32,}";

    /** For a prefix that ordinary names have too: what follows must have a digit and a capital. */
    private static final String MIXED = "(?=[\\w-]{0,60}\\d)(?=[\\w-]{0,60}[A-Z])";

    /** Columns: the kind, the prefixes with spaces between them, and what follows a prefix. The first match counts. */
    private static final String[][] PREFIXED = {
        {"anthropic key", "sk-ant-", "[\\w-]{16,}"},
        {"openai key", "sk-", "(?=[\\w-]{0,200}[0-9A-Z])(?=[\\w-]{0,200}(?:[A-Z]|[a-z0-9]{14}))[\\w-]{20,}"},
        {"stripe key", "sk_ rk_", "(?:live|test|prod)_\\w{12,}"},
        {"stripe key", "whsec_", "\\w{20,}"},
        {"github token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", "\\w{20,}"},
        {"gitlab token", "glpat- glrt-", "[\\w-]{16,}+(?:\\.[a-z0-9]{2}(?=\\.))?(?:\\.[a-z0-9]{9}\\b)?"},
        {"gitlab token", "gldt- glptt- glcbt- glft- glffct- glimt- gloas- glsoat- glagent- GR1348941", URL_SAFE_20},
        {"slack token", "xox", "(?:e\\.xox)?[abcdeoprs]-[\\w-]{10,}"},
        {"slack token", "xapp-", "[\\w-]{10,}"},
        {"aws key", "AKIA ASIA", "[0-9A-Z]{16}"},
        {"aws key", "ABIA ACCA", "(?=[A-Z]{0,15}\\d)(?![0-9A-F]{16})[A-Z2-7]{16}\\b"},
        {"aws bedrock key", "ABSK bedrock-api-key-", "[A-Za-z0-9+/]{100,}=*"},
        {"google key", "AIza", "[\\w-]{30,}"},
        {"google token", "ya29.", "[\\w.-]{20,}"},
        {"google token", "1//0", MIXED + "[\\w-]{40,}"},
        {"google secret", "GOCSPX-", URL_SAFE_20},
        {"npm token", "npm_", ALPHANUMERIC_30},
        {"pypi token", "pypi-", "AgE[\\w-]{30,}"},
        {"hugging face token", "hf_ api_org_", ALPHANUMERIC_30},
        {"sendgrid key", "SG.", "[\\w-]{16,200}+\\.[\\w-]{16,}"},
        {"jwt", "eyJ", "[\\w-]{8,8000}+\\.[\\w-]{8,64000}+\\.[\\w-]{8,}"},
        {"1password token", "ops_eyJ", "[\\w+/-]{40,}=*"},
        {"1password key", "A3-", "[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}){4,5}"},
        {"adobe secret", "p8e-", "[\\w-]{32,}"},
        {"age key", "AGE-SECRET-KEY-1", "[A-Z0-9]{50,}"},
        {"alibaba key", "LTAI", "[A-Za-z0-9]{12,20}\\b"},
        {"artifactory token", "AKCp cmVmdGtu", "[A-Za-z0-9]{50,}"},
        {"atlassian token", "ATATT ATCTT ATBB", "[\\w=-]{28,}"},
        {"brevo key", "xkeysib- xsmtpsib-", "[\\w-]{40,}"},
        {"buildkite token", "bkua_", HEX_32},
        {"cerebras key", "csk-", "[a-z0-9]{40,}"},
        {"circleci token", "CCIPAT_ CCIPRJ_", "\\w{40,}"},
        {"clojars token", "CLOJARS_", "[a-z0-9]{60}"},
        {"cloudflare key", "v1.0-", "[a-f0-9]{24}-[a-f0-9]{100,}"},
        {"databricks token", "dapi", "[a-f0-9]{32,}+(?:-\\d)?"},
        {"digitalocean token", "dop_v1_ doo_v1_ dor_v1_", ALPHANUMERIC_30},
        {"docker token", "dckr_pat_ dckr_oat_", URL_SAFE_20},
        {"doppler token", "dp.", "(?:pt|st|ct|sa|scim|audit)\\.(?:[\\w-]{1,40}\\.)?[A-Za-z0-9]{40,}"},
        {"duffel token", "duffel_test_ duffel_live_", "[\\w=-]{40,}"},
        {"dynatrace token", "dt0c01.", "\\w{24}\\.\\w{60,}"},
        {"easypost key", "EZAK EZTK", "[A-Za-z0-9]{50,}"},
        {"elevenlabs key", "sk_", "[a-f0-9]{48}\\b"},
        {"facebook token", "EAAM EAAC EAAG", "(?<![+/]....)[A-Za-z0-9]{100,400}+(?![\\w+/=])"},
        {"figma token", "figd_", "[\\w-]{30,}"},
        {"fireworks key", "fw_", MIXED + "[A-Za-z0-9]{22,}"},
        {"flutterwave key", "FLWSECK- FLWSECK_TEST-", "[\\w-]{12,}"},
        {"fly.io token", "fo1_ fm1a_ fm1r_ fm2_", "[\\w+/-]{40,}=*"},
        {"frame.io token", "fio-u-", "[\\w=-]{60,}"},
        {"grafana token", "glc_ glsa_", MIXED + "[\\w+/]{32,}=*"},
        {"grafana token", "eyJrIjoi", "[A-Za-z0-9]{60,}=*"},
        {"groq key", "gsk_", ALPHANUMERIC_30},
        {"harness key", "pat. sat.", "[\\w-]{22}\\.\\w{24}\\.\\w{20}"},
        {"heroku key", "HRKU-", "[\\w-]{30,}"},
        {"hubspot token", "pat-na1- pat-eu1-", "[a-f0-9-]{36}"},
        {"infracost key", "ico-", MIXED + ALPHANUMERIC_30},
        {"langsmith key", "lsv2_pt_ lsv2_sk_", "\\w{30,}"},
        {"linear key", "lin_api_ lin_oauth_", ALPHANUMERIC_30},
        {"mapbox token", "sk.eyJ", "[\\w-]{20,400}+\\.[\\w-]{16,}"},
        {"netlify token", "nfp_", ALPHANUMERIC_30},
        {"new relic key", "NRAK- NRII-", URL_SAFE_20},
        {"notion token", "ntn_", ALPHANUMERIC_30},
        {"nvidia key", "nvapi-", MIXED + "[\\w-]{40,}"},
        {"octopus key", "API-", "(?=[A-Z]{0,25}\\d)[A-Z0-9]{26,32}\\b"},
        {"openshift token", "sha256~", "[\\w-]{43}"},
        {"perplexity key", "pplx-", ALPHANUMERIC_30},
        {"pinecone key", "pcsk_", "\\w{40,}"},
        {"planetscale token", "pscale_tkn_ pscale_pw_ pscale_oauth_", "[\\w=-]{30,}"},
        {"posthog key", "phx_", MIXED + ALPHANUMERIC_30},
        {"postman key", "PMAK-", "[\\w-]{50,}"},
        {"prefect key", "pnu_ pnb_", ALPHANUMERIC_30},
        {"pulumi token", "pul-", HEX_32},
        {"readme key", "rdme_", ALPHANUMERIC_30},
        {"render key", "rnd_", MIXED + "[A-Za-z0-9]{24,}"},
        {"replicate token", "r8_", ALPHANUMERIC_30},
        {"resend key", "re_", MIXED + "[A-Za-z0-9]{8}_[A-Za-z0-9]{24}\\b"},
        {"rubygems key", "rubygems_", HEX_32},
        {"sentry token", "sntrys_ sntryu_", "[\\w+/=]{40,}"},
        {"shippo token", "shippo_live_ shippo_test_", ALPHANUMERIC_30},
        {"shopify token", "shpat_ shpca_ shppa_ shpss_", ALPHANUMERIC_30},
        {"sonar token", "squ_ sqp_ sqa_", HEX_32},
        {"sourcegraph token", "sgp_", "(?:\\w{5,16}_)?[a-fA-F0-9]{40}"},
        {"square token", "sq0atp- sq0csp-", URL_SAFE_20},
        {"supabase key", "sbp_ sb_secret_", "(?=[\\w-]{0,40}\\d)[\\w-]{30,}"},
        {"tailscale key", "tskey-", MIXED + URL_SAFE_20},
        {"tavily key", "tvly-", MIXED + URL_SAFE_20},
        {"vault token", "hvs. hvb. hvr.", MIXED + URL_SAFE_20},
        {"xai key", "xai-", ALPHANUMERIC_30}
    };

    /** Columns: the kind, the marks that lie inside the token, and the whole token as a group. */
    private static final String[][] MARKED = {
        {"telegram token", ":AA", "(?:bot)?(\\d{8,12}:AA[\\w-]{30,})"},
        {"azure secret", "7Q~ 8Q~", "([\\w~.-]{3}\\dQ~[\\w~.-]{31,34})"},
        {"terraform token", ".atlasv1.", "([A-Za-z0-9]{14}\\.atlasv1\\.[\\w=-]{60,})"}
    };

    /** Built on first use: most searches meet no secret. */
    private static final class Tokens {
        static final Triggers TRIGGERS = tokens();
    }

    private record Prefixed(String kind, String prefix, LazyPattern rest) implements Triggers.Finder {
        @Override
        public List<Found> find(String text, int at) {
            // Deep inside a run of token characters, a prefix is chance.
            boolean inBlob =
                    at - Name.startBefore(text, at, Name.LONGEST) == Name.LONGEST && text.charAt(at - 1) != '.';
            int end = inBlob ? -1 : rest.endAt(text, at + prefix.length());
            return end < 0 ? List.of() : token(text, kind, at, end);
        }
    }

    private record Marked(String kind, LazyPattern whole) implements Triggers.Finder {
        @Override
        public List<Found> find(String text, int at) {
            Matcher match = whole.at(text, Name.startBefore(text, at, LONGEST_LEAD));
            return match == null ? List.of() : token(text, kind, match.start(1), match.end(1));
        }
    }

    private Providers() {}

    static void addTo(Triggers triggers) {
        for (String[] row : PREFIXED) {
            LazyPattern rest = new LazyPattern(row[2]);
            for (String prefix : row[1].split(" ", -1)) {
                triggers.add(prefix, new Prefixed(row[0], prefix, rest));
            }
        }
        for (String[] row : MARKED) {
            for (String mark : row[1].split(" ", -1)) {
                triggers.add(mark, new Marked(row[0], new LazyPattern(row[2])));
            }
        }
    }

    /** Gives a secret that was found by its surroundings the kind of the token that it starts with, if any. */
    static Found identify(String text, Found secret) {
        List<Found> tokens = Tokens.TRIGGERS.findAt(text, secret.start());
        if (tokens.isEmpty()) {
            return secret;
        }
        Found token = tokens.get(0);
        return new Found(token.kind(), secret.name(), secret.start(), Math.max(secret.end(), token.end()));
    }

    private static List<Found> token(String text, String kind, int start, int end) {
        return end - start < Value.LONGEST_JUDGED && Values.isPlaceholder(text.substring(start, end))
                ? List.of()
                : List.of(new Found(kind, Name.assignedAt(text, start), start, end));
    }

    private static Triggers tokens() {
        Triggers tokens = new Triggers();
        addTo(tokens);
        return tokens;
    }
}
