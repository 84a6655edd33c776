package pibmo.recall.testing;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.RuleClass;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.agent.source.SourceSpec;
import pibmo.recall.host.Host;

/** Three made-up layouts under the clients' names, with just enough rules to test the archive without the clients. */
public final class StandInSources {
    private static final List<Rule> RULES = Rule.table(
            RuleClass.TRANSCRIPT.rules(
                    "/history.jsonl  {projects,sessions}/**  tmp/*/chats/*  antigravity/conversations/*"),
            RuleClass.EXTRACTED.rules("/store.db"),
            RuleClass.REDACTED.rules("/about.json"),
            RuleClass.CREDENTIAL.rules("auth.json  oauth_creds.json  .credentials.json  shell{-,_}snapshots/"),
            RuleClass.SETTINGS.rules("settings.json"),
            RuleClass.RUNTIME.rules("*.lock  *.{db,sqlite}-shm"));

    /** The tables of {@code store.db}. Only the chats' are to be taken. */
    public static final String STORE = """
        CREATE TABLE chat (id TEXT PRIMARY KEY);
        CREATE TABLE line (id TEXT PRIMARY KEY, chat TEXT, time INTEGER, text);
        CREATE TABLE login (token TEXT); INSERT INTO login VALUES ('DUMMY-token');
        """;

    private static final Extraction ROWS = new Extraction(
            List.of(
                    Extraction.Table.of("chat", "id", "id", "''", "0", "id"),
                    Extraction.Table.of("line", "chat", "id", "id", "time", "text")),
            Set.of("login"));

    private StandInSources() {}

    public static KnownSources on(Host host) {
        List<SourceSpec> specs = new ArrayList<>();
        for (List<String> client : List.of(
                List.of("claude", "projects", "CLAUDE_CONFIG_DIR"),
                List.of("codex", "sessions", "CODEX_HOME"),
                List.of("gemini", "tmp", "GEMINI_CLI_HOME"))) {
            String id = client.get(0);
            List<String> transcripts = List.of("/" + client.get(1) + "/");
            SourceLayout layout = new SourceLayout(
                            id,
                            List.of(client.get(1)),
                            "",
                            RULES,
                            transcripts,
                            transcripts,
                            path -> path.replace(".jsonl", ""))
                    .extracting(ROWS);
            SourceSpec usual = SourceSpec.of(id, id, "~/." + id, layout).listed(SourceSpec.Listing.ALWAYS);
            specs.add(usual);
            usual.movedBy(host, client.get(2), "").forEach(specs::add);
        }
        return new KnownSources(host, specs);
    }
}
