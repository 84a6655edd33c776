package pibmo.recall.history.restore;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.reader.StoredContent;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.history.files.ArchivedFile;
import pibmo.recall.history.files.ArchivedFiles;
import pibmo.recall.history.files.ConversationFiles;
import pibmo.recall.history.files.FileCopies;
import pibmo.recall.history.files.Grouping;

/** Names a stored file that {@code restore --all} does not put back, and says why. */
public record LeftOut(StoredContent content, Reason reason) {
    /** The lower-case names are JSON values. */
    public enum Reason {
        EARLIER_VERSION("an earlier version, which --as-of restores"),
        OTHER_COPY("another copy of a file that was restored; one machine's alone is restored with --machine"),
        EMPTY("a conversation in which nothing was said"),
        FORGOTTEN("forgotten, or with forgotten text; one that has other text too is restored by its id or path"),
        JOURNAL("an entry of the journal, which Recall reads from the archive"),
        IMPORTED("imported from a web chat, which cannot take it back"),
        UNKNOWN_CLIENT("of a client that only a newer Recall knows");

        private final String words;

        Reason(String words) {
            this.words = words;
        }

        public String words() {
            return words;
        }
    }

    /** Bytes that go back under another name, or from another machine, are not left out. */
    static List<LeftOut> of(ArchivedFiles files, Grouping grouping) {
        List<LeftOut> all = new ArrayList<>();
        for (ConversationFiles conversation : Stream.concat(
                        grouping.conversations().stream(),
                        grouping.loose().stream().map(ConversationFiles::ofLoose))
                .toList()) {
            for (FileCopies file : conversation.files()) {
                if (Selection.isHeldBack(files, conversation)) {
                    add(file, Reason.FORGOTTEN, copy -> true, all);
                } else {
                    add(
                            file,
                            Reason.OTHER_COPY,
                            copy -> !copy.content().equals(file.best().content().content()),
                            all);
                }
            }
        }
        files.forgotten().forEach(content -> all.add(new LeftOut(content, Reason.FORGOTTEN)));
        files.all().stream()
                .filter(file -> !Selection.canGoBack(file))
                .flatMap(file -> Stream.concat(
                        Stream.of(file.content()), file.others().stream().map(ArchivedFile.Version::content)))
                .forEach(content -> all.add(new LeftOut(content, Reason.IMPORTED)));
        grouping.empty().forEach(file -> add(file, Reason.EMPTY, copy -> true, all));
        files.ofUnknownClients()
                .forEach(content -> all.add(new LeftOut(
                        content,
                        content.stored().text().startsWith(Subtree.RAW + "/" + Journal.SOURCE + "/")
                                ? Reason.JOURNAL
                                : Reason.UNKNOWN_CLIENT)));
        return all;
    }

    public JsonObject toJson() {
        return new JsonObject()
                .put("machine", content.machine())
                .put("stored", content.stored())
                .put("reason", reason.name().toLowerCase(Locale.ROOT));
    }

    private static void add(FileCopies file, Reason reason, Predicate<StoredContent> isLeftOut, List<LeftOut> all) {
        for (ArchivedFile copy : file.all()) {
            if (isLeftOut.test(copy.content())) {
                all.add(new LeftOut(copy.content(), reason));
            }
            copy.others().stream()
                    .map(ArchivedFile.Version::content)
                    .filter(isLeftOut)
                    .forEach(version -> all.add(new LeftOut(version, Reason.EARLIER_VERSION)));
        }
    }
}
