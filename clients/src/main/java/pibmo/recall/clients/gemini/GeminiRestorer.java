package pibmo.recall.clients.gemini;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import pibmo.recall.agent.disk.Disk;
import pibmo.recall.agent.disk.DiskException;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Placement;

/** Puts Gemini's chats back where it finds them and does not delete them again. */
record GeminiRestorer(Gemini client) implements Restorer {
    /** Of Antigravity, only the CLI has a command. */
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        String word = ShellWord.quote(id);
        if (GeminiFiles.isAntigravity(main)) {
            return main.path().text().startsWith("antigravity-cli/") ? "agy --conversation " + word : "";
        }
        return folder.endsWith(Gemini.SANDBOX)
                ? "gemini --sandbox --resume " + word
                : Restorer.assignment(client, Gemini.VARIABLE, folder, Disk.parentOf(folder), host) + "gemini --resume "
                        + word;
    }

    @Override
    public List<String> conversationFolders() {
        return List.of("tmp");
    }

    @Override
    public Placement placementIn(Path folder) throws DiskException {
        return GeminiProjects.in(folder);
    }

    @Override
    public void prepare(FileRole role, OpenFile draft, Instant now) throws IOException {
        if (isChat(role)) {
            GeminiTimestamp.give(draft, role.path().text().endsWith(".jsonl"), now);
        }
    }

    /** Gemini deletes an empty chat together with every other whose id starts the same way. */
    @Override
    public List<String> notesOn(FileRole main, Path place) throws DiskException {
        if (!isChat(main)) {
            return List.of();
        }
        String end = main.path().name().replaceFirst("(?s).*(-[^-]*)\\.jsonl?", "$1.json");
        return Disk.listIfFolder(Disk.parentOf(place)).stream()
                .filter(other -> !other.equals(place)
                        && String.valueOf(other.getFileName()).contains(end)
                        && isEmpty(main, other))
                .map(twin -> "Gemini will delete it together with the empty chat " + twin + ". Remove that file first.")
                .toList();
    }

    private static boolean isChat(FileRole role) {
        return role.part() == FileRole.Part.MAIN && role.isReadable();
    }

    private boolean isEmpty(FileRole beside, Path chat) {
        try (SeekableByteChannel file = Files.newByteChannel(chat)) {
            return !client.header(client.classify(beside.path().withName(String.valueOf(chat.getFileName()))), file)
                    .spoken();
        } catch (IOException e) {
            return false;
        }
    }
}
