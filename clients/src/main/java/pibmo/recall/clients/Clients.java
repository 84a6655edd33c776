package pibmo.recall.clients;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.source.KnownSources;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.chatgpt.ChatGpt;
import pibmo.recall.clients.claude.Claude;
import pibmo.recall.clients.claudeai.ClaudeAi;
import pibmo.recall.clients.cline.Cline;
import pibmo.recall.clients.codex.Codex;
import pibmo.recall.clients.copilot.Copilot;
import pibmo.recall.clients.cursor.Cursor;
import pibmo.recall.clients.droid.Droid;
import pibmo.recall.clients.gemini.Gemini;
import pibmo.recall.clients.journal.JournalReader;
import pibmo.recall.clients.kimi.Kimi;
import pibmo.recall.clients.opencode.Opencode;
import pibmo.recall.clients.pi.Pi;
import pibmo.recall.clients.qwen.Qwen;
import pibmo.recall.clients.vscode.VsCode;
import pibmo.recall.host.Host;
import pibmo.recall.transcript.Text;

/** Lists every client. Help texts, filters, MCP schemas and the page's colours all derive from this list. */
public final class Clients {
    public static final List<Client> ALL = Stream.<Client>builder()
            .add(new Claude())
            .add(new Codex())
            .add(new Gemini())
            .add(Opencode.itself())
            .add(Opencode.kilo())
            .add(new Copilot())
            .add(new Pi())
            .add(new Qwen())
            .add(new Cline())
            .add(new Cursor())
            .add(new VsCode())
            .add(new Droid())
            .add(new Kimi())
            .add(new ChatGpt())
            .add(new ClaudeAi())
            .build()
            .toList();

    /** Those, and the reader of Recall's own journal. */
    public static final List<Client> INDEXED =
            Stream.concat(ALL.stream(), Stream.of(new JournalReader())).toList();

    private static final Map<String, Client> BY_ID =
            INDEXED.stream().collect(Collectors.toMap(Client::id, client -> client));

    private Clients() {}

    /** See {@link Client#shortId}. */
    public static String shortId(String client, String id) {
        Client known = BY_ID.get(client);
        return known == null ? Text.head(id, 8) : known.shortId(id);
    }

    /** Like {@link #named}, but also gives the reader of the journal. */
    public static Optional<Client> indexed(String id) {
        return INDEXED.stream()
                .filter(client -> client.id().equalsIgnoreCase(id.strip()))
                .findFirst();
    }

    /** Takes an id in any letter case. */
    public static Optional<Client> named(String id) {
        return ALL.stream()
                .filter(client -> client.id().equalsIgnoreCase(id.strip()))
                .findFirst();
    }

    /** What the archive needs to be told. */
    public static KnownSources sources(Host host) {
        return new KnownSources(
                host,
                ALL.stream().flatMap(client -> client.sources(host).stream()).toList());
    }

    /** Names the first clients for a sentence, as in "A, B, C and other agents". */
    public static String examples(String conjunction) {
        return ALL.stream().limit(3).map(Client::title).collect(Collectors.joining(", ")) + " " + conjunction
                + " other agents";
    }

    /** The ids for a sentence, as in "a, b or c". */
    public static String ids(String conjunction) {
        return ids(client -> true, conjunction);
    }

    public static String ids(Predicate<Client> which, String conjunction) {
        List<String> names = ALL.stream().filter(which).map(Client::id).toList();
        return String.join(", ", names.subList(0, names.size() - 1)) + " " + conjunction + " "
                + names.get(names.size() - 1);
    }
}
