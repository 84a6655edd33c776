package pibmo.recall.clients;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static pibmo.recall.testing.clients.Exports.chat;
import static pibmo.recall.testing.clients.Exports.importChats;
import static pibmo.recall.testing.clients.Exports.list;
import static pibmo.recall.testing.clients.Exports.node;
import static pibmo.recall.testing.clients.Exports.upload;
import static pibmo.recall.testing.clients.Exports.zip;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.report.Status;
import pibmo.recall.agent.root.Outcome;
import pibmo.recall.agent.sync.ImportReport;
import pibmo.recall.agent.sync.ImportReport.Counts;
import pibmo.recall.testing.clients.Exports;
import pibmo.recall.testing.clients.WithTheClients;

class ImportTest extends WithTheClients {
    private static final String STORED = "_import-chatgpt/conversations/c1.jsonl";
    private static final String ASKED = node("u1", "", "user", "walrus");
    private static final String EARLY = chat("c1", 1, "u1", ASKED);
    private static final String LATER = chat("c1", 2, "a2", ASKED, node("a2", "u1", "assistant", "tusks"));

    private static final Counts NEW = new Counts(1, 0, 0, 0, 0);
    private static final Counts GROWN = new Counts(0, 1, 0, 0, 0);
    private static final Counts UNCHANGED = new Counts(0, 0, 1, 0, 0);

    @Test
    void rowsAreTheExportsOwnBytes() throws IOException {
        String message = "{'uuid': 'm1', 'text': 'caf\\u00e9 \\' ]} é', 'n': 1.50}";

        importChats(laptop, "{'uuid': 'c1',\n  'chat_messages': [" + message + "], 'new': true}");

        assertThat(Files.readString(archive.raw("_import-claude-ai/conversations/c1.jsonl"))
                        .replace('"', '\''))
                .isEqualTo("{'table':'conversation','key':'c1','row':{'uuid': 'c1','chat_messages': [], 'new': true}}\n"
                        + "{'table':'message','key':'m1','row':" + message + "}\n");
    }

    @Test
    void laterExportAddsOnlyWhatIsNewAndAnEarlierOneNothing() throws IOException {
        assertThat(importChats(laptop, EARLY).counts()).isEqualTo(NEW);
        assertThat(importChats(laptop, LATER).counts()).isEqualTo(GROWN);
        String respelled = EARLY.replace("walrus", "w\\u0061lrus")
                .replace(".5", ".50")
                .replace("'id':'c1','title':'Title 1'", "'title': 'Title 1', 'id':'c1'");
        assertThat(importChats(laptop, respelled).counts()).isEqualTo(UNCHANGED);
        assertThat(importChats(laptop, LATER).counts()).isEqualTo(UNCHANGED);

        assertThat(archive.texts(STORED))
                .singleElement()
                .asString()
                .containsOnlyOnce("lrus")
                .containsOnlyOnce("tusks");
        archive.assertSound();
    }

    @Test
    void dryRunCountsAndWritesNothing() throws IOException {
        Path later = laptop.home.write("later.txt", list(LATER));
        assertThat(Exports.run(laptop, true, later).counts()).isEqualTo(NEW);
        assertThat(laptop.root.folder()).doesNotExist();

        importChats(laptop, EARLY);

        assertThat(Exports.run(laptop, true, later).counts()).isEqualTo(GROWN);
        assertThat(archive.raw(STORED)).content().doesNotContain("tusks");
    }

    @Test
    void downloadsOfAnyShapeGiveTheirConversationsAndAttachmentsAlone() throws IOException {
        byte[] inner = zip(
                "conversations-000.json",
                list(chat("c1", 1, "u1", upload("u1", "file-Ab1"))),
                "file-Ab1.dat",
                zip("uploaded.txt", "stays in its zip"),
                "conversation_asset_file_names.json",
                "{\"file-Ab1.dat\":\"code.zip\"}",
                "user.json",
                "DUMMY");
        laptop.home.write("down/portal.dat", zip("Activity/part.zip", inner, "login_history.json", "DUMMY"));
        laptop.home.write("down/unpacked/conversations.json", list(chat("c2", 1, "u1", ASKED)));
        laptop.home.link("down/file-Ab1.txt", laptop.home.write("private", "DUMMY"));
        Path misnamed = laptop.home.write("file_1.zip", zip("conversations.json", list(chat("c3", 1, "u1", ASKED))));

        ImportReport report = Exports.run(laptop, false, laptop.home.path("down"), misnamed);

        assertThat(report.errors()).isEmpty();
        assertThat(report.counts()).isEqualTo(new Counts(3, 0, 0, 0, 1));
        assertThat(archive.storedFiles())
                .hasSize(4)
                .contains(archive.raw("_import-chatgpt/attachments/c1/file-Ab1.zip"))
                .allSatisfy(file -> assertThat(file).content(ISO_8859_1).doesNotContain("DUMMY"));
        assertThat(Exports.run(laptop, false, laptop.home.path("down")).counts())
                .isEqualTo(new Counts(0, 0, 2, 0, 0));
        archive.assertSound();
    }

    @Test
    void namesAndIdsLeadNowhereOutside() throws IOException {
        importZip(zip(
                "../../conversations.json",
                list(chat("../../../../../escaped", 1, "u1", upload("u1", "file-Ab1"))),
                "..\\../file-Ab1.png",
                "picture"));

        try (Stream<Path> files = Files.walk(laptop.root.folder().getParent())) {
            assertThat(files.map(Path::toString).filter(path -> path.matches(".*(escaped|Ab1).*")))
                    .singleElement()
                    .asString()
                    .matches(".*/raw/_import-chatgpt/attachments/\\p{XDigit}{32}/file-Ab1.png");
        }
    }

    @Test
    void bombsAreRefusedWhole() throws IOException {
        byte[] deep = zip("conversations.json", list(EARLY));
        for (int depth = 0; depth < 4; depth++) {
            deep = zip("inner.zip", deep);
        }

        for (byte[] bomb : List.of(deep, declaringSize(Integer.MAX_VALUE), declaringSize(10))) {
            assertThat(errorsOf(importZip(bomb))).singleElement().asString().contains("refused as a zip bomb");
        }
        assertThat(laptop.root.folder()).doesNotExist();
    }

    @Test
    void damagedZipAddsNothing() throws IOException {
        byte[] whole = zip("conversations.json", list(EARLY));
        whole[lastDirectoryEntry(whole) + 16] ^= 1;

        ImportReport report = importZip(whole);

        assertThat(report.outcome()).isEqualTo(Outcome.FAILED);
        assertThat(errorsOf(report)).singleElement().asString().contains("checksum", "Download the export again");
    }

    @Test
    void badRecordCostsOnlyItself() throws IOException {
        String text = list("{'id':'c0','mapping':{'a':nonsense}}", "{'id':'c9'}", EARLY, LATER);

        ImportReport report = Exports.run(
                laptop, false, laptop.home.write("conversations.json", text.substring(0, text.length() - 9)));

        assertThat(report.outcome()).isEqualTo(Outcome.PARTIAL);
        assertThat(report.counts()).isEqualTo(NEW);
        assertThat(String.join("\n", errorsOf(report))).contains("not valid JSON", "1 of the records", "incomplete");
    }

    @Test
    void conversationTooLargeForMemoryIsKeptWhole() throws IOException {
        String text = "walrus ".repeat(1_300_000);
        String large = chat("c1", 1, "a2", node("u1", "", "user", text), node("a2", "u1", "assistant", "tusks"));

        importChats(laptop, large);

        assertThat(Files.readString(archive.raw(STORED)).replace(text, "TEXT")).contains("[\"TEXT\"]", "tusks");
        assertThat(importChats(laptop, large).counts()).isEqualTo(UNCHANGED);
    }

    @Test
    void importKilledBeforeItsLedgerLinesIsFinishedByTheNext() throws IOException {
        importChats(laptop, EARLY);
        Path ledger = archive.ledgerFiles().get(0);
        byte[] before = Files.readAllBytes(ledger);
        importChats(laptop, LATER, chat("c2", 1, "u1", ASKED));
        String whole = Files.readString(archive.raw(STORED));
        Files.write(ledger, before);
        Files.delete(laptop.root.database());
        Files.createDirectories(laptop.root.staging());

        assertThat(importChats(laptop, LATER, chat("c2", 1, "u1", ASKED)).counts())
                .isEqualTo(new Counts(1, 1, 0, 0, 0));

        assertThat(archive.texts(STORED)).containsExactly(whole);
        archive.assertSound();
    }

    @Test
    void importsOutlastSyncsAndTheDatabaseAndAreConsolidated() throws IOException {
        importChats(laptop, EARLY);
        Files.delete(laptop.home.path("conversations.json"));
        Files.delete(laptop.root.database());
        Path shared = laptop.root.folder().resolveSibling("shared");

        laptop.syncInto(shared);

        assertThat(archive.linesAbout(STORED)).hasSize(1);
        assertThat(Status.of(laptop.known(), laptop.root).imported().get("chatgpt"))
                .extracting("transcripts", "onlyHere")
                .containsExactly(1L, 0L);
        assertThat(archive.copyIn(shared).raw(STORED)).hasSameBinaryContentAs(archive.raw(STORED));
        assertThat(importChats(laptop, EARLY).counts()).isEqualTo(UNCHANGED);
    }

    private ImportReport importZip(byte[] bytes) throws IOException {
        return Exports.run(laptop, false, laptop.home.write("export.zip", bytes));
    }

    private static List<String> errorsOf(ImportReport report) {
        return report.errors().stream().map(Problem::message).toList();
    }

    /** A sound list of conversations, and then one whose size the zip misstates. */
    private static byte[] declaringSize(int size) throws IOException {
        byte[] bytes = zip("conversations-0.json", list(EARLY), "conversations-1.json", list(LATER));
        ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(lastDirectoryEntry(bytes) + 24, size);
        return bytes;
    }

    private static int lastDirectoryEntry(byte[] zip) {
        return new String(zip, ISO_8859_1).lastIndexOf("PK\1\2");
    }
}
