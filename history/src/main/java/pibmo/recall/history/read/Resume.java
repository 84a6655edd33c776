package pibmo.recall.history.read;

import java.util.Optional;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.files.ResumeLine;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;

/** Gives the line for a shell that has a client go on with a conversation of the index. */
public final class Resume {
    private Resume() {}

    /** Empty where no command does that, as for a memory file. */
    public static String line(Host host, SearchIndex index, Conversation conversation) {
        Client client = Clients.indexed(conversation.client()).orElseThrow();
        return index.currentPathOf(conversation)
                .map(client::classify)
                .filter(file -> file.part() != FileRole.Part.NONE && !client.isImported())
                .map(file -> ResumeLine.of(
                        host,
                        client,
                        conversation.id(),
                        file,
                        client.folder(host),
                        ResumeLine.projectOf(client, file, conversation.cwd())))
                .orElse("");
    }

    /** It restores the conversation first, unless this machine's client has it. Takes the value of {@code --root} for that. */
    public static String afterRestoring(
            Host host, SearchIndex index, Conversation conversation, Optional<String> root) {
        String line = line(host, index, conversation);
        return line.isEmpty() || index.isHere(conversation)
                ? line
                : "recall restore " + ShellWord.quote(index.nameOf(conversation))
                        + root.map(folder -> " --root " + ShellWord.quote(folder))
                                .orElse("") + " && " + line;
    }
}
