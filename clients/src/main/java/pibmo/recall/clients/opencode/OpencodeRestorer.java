package pibmo.recall.clients.opencode;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;
import pibmo.recall.agent.disk.OpenFile;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.Links;
import pibmo.recall.host.ShellWord;

/** Gives a conversation back through {@code opencode import}, which files it under the folder in which it is run. */
record OpencodeRestorer(Opencode client) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return program(main, folder, host) + " -s " + ShellWord.quote(id);
    }

    @Override
    public Optional<String> importCommand(FileRole extract, Path file, Path folder, Host host) {
        return Optional.of(program(extract, folder, host) + " import " + ShellWord.quote(file));
    }

    @Override
    public boolean leavesCopies() {
        return false;
    }

    @Override
    public void prepare(FileRole role, OpenFile draft, Instant now) throws IOException {
        if (Extraction.databaseOf(role.path()).isPresent()) {
            OpencodeExport.convert(draft.path());
        }
    }

    /** With the variable that leads it to the extract's database, unless that is the one that it would open anyway. */
    private String program(FileRole extract, Path folder, Host host) {
        String usual = client.id() + ".db";
        Path database = folder.resolve(
                Extraction.databaseOf(extract.path()).map(RelativePath::text).orElse(usual));
        Path opened = client.folder(host)
                .resolve(host.variable(client.databaseVariable()).orElse(usual));
        return (Links.same(database, opened) ? "" : client.databaseVariable() + "=" + ShellWord.quote(database) + " ")
                + client.id();
    }
}
