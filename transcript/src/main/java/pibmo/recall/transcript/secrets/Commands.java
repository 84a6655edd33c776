package pibmo.recall.transcript.secrets;

import java.util.List;

/** The passwords that a program or SQL takes without a telling name. {@link NamedSecrets} has flags such as --token. */
final class Commands {
    /** The other arguments of the same command, over continued lines too. */
    private static final String OTHERS =
            "(?:[^\\s|;&\\\\]{1,300}+|[ \\t]{1,40}+|&(?=\\w)" + "|\\\\\\n|\\\\\\\\\\\\n|\\\\[^n\\n]){0,60}?(?<=[ \\t])";

    private static final String QUOTED = "\\\\?\"([^\"\\n]{3,200}?)\\\\?\"|'([^'\\n]{3,200})'";
    private static final String ARGUMENT = "(?:" + QUOTED + "|(?![-<|&>])([^\\s\"'`;\\\\]{4,500}))";

    /** An account and its password, or a key in the account's place with no password. */
    private static final String ACCOUNT = "(?:\\\\?[\"'][^\\s:\"']{0,100}:([^\"'\\n]{3,200}?)\\\\?[\"']"
            + "|[^\\s:\"']{0,100}:(?:" + QUOTED + "|([^\\s\"'`\\\\]{3,200}))"
            + "|\\\\?[\"']?([\\w-]{20,200}):[xX]?(?![^\\s\"'\\\\]))";

    /** Docker's -u and --user take a user and a group. */
    private static final String NOT_DOCKER =
            "(?=\\S{0,100}:|[ =]\\S{0,100}:)(?:(?<=curl [^\\n]{0,80})|(?<!(?:docker|podman)[ -][^\\n|;&]{0,200}))";

    private static final String SQL_PASSWORD = "(?i:(?:WITH|VIA) \\S{1,40} )?(?i:BY|AS) (?i:PASSWORD )?";

    private Commands() {}

    static void addTo(Triggers triggers) {
        password("-u", "-u ", NOT_DOCKER + "[\\w.@-]{1,64}:(?!//|\\d+\\b)([^\\s\"'`\\\\]{4,200})")
                .keepingKind()
                .addTo(triggers);
        password("--password", "--password ", "(?!-)(?=\\S{0,200}[^a-z\\s.,`\\\\])([^\\s\"'`\\\\]{4,200})")
                .keepingKind()
                .addTo(triggers);
        for (String program : List.of("mysql", "mariadb")) {
            password(program + " -p", program, "[\\w-]{0,6} " + OTHERS + "-p" + ARGUMENT)
                    .keepingKind()
                    .addTo(triggers);
        }
        for (Rule rule : rules()) {
            rule.addTo(triggers);
        }
        for (String program : "docker podman buildah skopeo nerdctl helm oras crane az oc cf".split(" ", -1)) {
            String login = "(?:registry |acr |auth )?login ";
            password(program + " login -p", program + " ", login + OTHERS + "-p[ =]?" + ARGUMENT)
                    .addTo(triggers);
        }
    }

    private static List<Rule> rules() {
        return List.of(
                password(
                        "curl -u",
                        "curl",
                        " " + OTHERS + "(?!-u [\\w.@-]{1,64}:(?!\\d+\\b)[^\\s\"']{4})-[a-zA-Z]{0,4}[uU] ?" + ACCOUNT),
                password("--user", "--user", NOT_DOCKER + "[ =](?!\\S{1,30}:\\d{1,5}\\b|\\S{0,2}\\$\\(id)" + ACCOUNT),
                password("--proxy-user", "--proxy-user", "[ =]" + ACCOUNT),
                password("--auth", "--auth", "[ =](?!\\w{1,10}://)" + ACCOUNT),
                password("http -a", "http ", OTHERS + "-a " + ACCOUNT),
                password("sshpass -p", "sshpass ", " {0,9}(?:-v )?-p {0,9}" + ARGUMENT),
                option("redis-cli", "-a"),
                option("mongosh", "-p"),
                option("mongo", "-p"),
                option("mongodump", "-p"),
                option("mongorestore", "-p"),
                option("sqlcmd", "-P"),
                option("mosquitto_pub", "-P"),
                option("mosquitto_sub", "-P"),
                option("ipmitool", "-P"),
                option("zip", "-P"),
                option("unzip", "-P"),
                option("ldapsearch", "-w"),
                option("ldapadd", "-w"),
                option("ldapmodify", "-w"),
                password("security -w", "security add-", OTHERS + "-w " + ARGUMENT),
                password(
                        "htpasswd",
                        "htpasswd -",
                        "(?=\\w{0,5}b)\\w{1,6} (?:[^\\s|;&>-][^\\s]{0,200} ){1,2}(?![|&>])" + ARGUMENT),
                password("SET PASSWORD", "SET PASSWORD ", "(?:FOR \\S{1,100} )?= ?(?:PASSWORD\\()?(?:" + QUOTED + ")"),
                password("openssl", "-pass", "(?:in|out|word)? pass:" + ARGUMENT),
                password(
                        "standard input",
                        "echo ",
                        "(?:-n )?" + ARGUMENT + " ?\\| ?(?:sudo -S|" + OTHERS + "--(?:password-stdin|with-token))"),
                password(
                        "IDENTIFIED BY",
                        "IDENTIFIED ",
                        SQL_PASSWORD + "(?:" + QUOTED + "|(?!RANDOM|PASSWORD)(\\w{4,100})(?=;))"),
                password(
                        "IDENTIFIED BY",
                        "identified ",
                        "(?<=['\"`] identified |(?:create|alter) user \\w{1,30} identified )" + SQL_PASSWORD + "(?:"
                                + QUOTED + ")"));
    }

    private static Rule option(String program, String flag) {
        return password(program + " " + flag, program + " ", OTHERS + flag + " (?!\\d{1,5}[:\\s])" + ARGUMENT);
    }

    private static Rule password(String name, String start, String rest) {
        return new Rule(Name.PASSWORD, name, start, rest);
    }
}
