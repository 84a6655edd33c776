package pibmo.recall.clients.cursor;

import static pibmo.recall.agent.source.RuleClass.EXTRACTED;
import static pibmo.recall.agent.source.RuleClass.SESSION_DATA;
import static pibmo.recall.agent.source.RuleClass.TRANSCRIPT;

import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.agent.source.Rule;
import pibmo.recall.agent.source.SourceLayout;
import pibmo.recall.clients.api.CommonRules;

/** Lists what is taken from Cursor's folders, and from its editor's database, which also holds the login. */
final class CursorRules {
    private static final String KEYS = "cursorDiskKV";

    /** A semicolon follows the colon in sort order, so each range is the keys with one prefix, by way of their index. */
    static final Extraction ROWS = new Extraction(
            List.of(
                    new Extraction.Table(
                            KEYS,
                            "key > 'composerData:' AND key < 'composerData;' AND typeof(value) != 'null'",
                            "substr(key, 14)",
                            "key = 'composerData:' || ?1 AND typeof(value) != 'null'",
                            "key",
                            "0",
                            "0",
                            "octet_length(value)",
                            true),
                    new Extraction.Table(
                            KEYS,
                            "key > 'bubbleId:' AND key < 'bubbleId;'",
                            "substr(key, 10, instr(substr(key, 10), ':') - 1)",
                            "key > 'bubbleId:' || ?1 || ':' AND key < 'bubbleId:' || ?1 || ';'",
                            "key",
                            "rowid",
                            "0",
                            "octet_length(value)",
                            true),
                    Extraction.Table.of("composerHeaders", "composerId", "composerId", "0", "0", "value")
                            .optional()),
            Set.of("ItemTable"));

    static final SourceLayout LAYOUT = new SourceLayout(
                    Cursor.ID,
                    List.of("projects/*/agent-transcripts", "chats/*/*/store.db"),
                    "",
                    CommonRules.only(Rule.table(
                            // For an editor's folder that the user adds under another name.
                            EXTRACTED.rules("/globalStorage/state.vscdb"),
                            TRANSCRIPT.rules(
                                    "/projects/*/agent-transcripts/**/*.{jsonl,txt}  /projects/*/agent-tools/*.txt"),
                            SESSION_DATA.rules("/chats/*/*/store.db"))),
                    List.of("projects/"),
                    List.of("projects", "chats"),
                    UnaryOperator.identity())
            .extracting(ROWS);

    static final SourceLayout EDITOR_LAYOUT = new SourceLayout(
                    "cursor-editor",
                    List.of(),
                    "Cursor/User",
                    CommonRules.only(EXTRACTED.rules("/globalStorage/state.vscdb")),
                    List.of(),
                    List.of(),
                    UnaryOperator.identity())
            .extracting(ROWS);

    private CursorRules() {}
}
