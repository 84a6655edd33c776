package pibmo.recall.memory.notes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.disk.RunningHash;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.agent.root.Config;
import pibmo.recall.agent.root.ConfigFile;
import pibmo.recall.agent.root.Subtree;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.clients.Clients;
import pibmo.recall.clients.api.Client;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.project.Repository;
import pibmo.recall.host.Deadline;
import pibmo.recall.host.Failure;

/**
 * Notes in the journal which repository a new conversation's folder is in, while that can still be seen. Other machines
 * cannot look, and nobody can once a worktree is gone.
 */
public final class RepositoryRecorder {
    private static final int ID_DIGITS = 32;

    private final JournalWriter journal;
    private final List<FileId> copied = new ArrayList<>();

    public RepositoryRecorder(JournalWriter journal) {
        this.journal = journal;
    }

    /** Takes what became of a file in a sync. */
    public void counted(Count count, FileId file) {
        if (count == Count.COPIED) {
            copied.add(file);
        }
    }

    /** Looks at one transcript of each project that has no entry yet. A failure only leaves the folder unrecorded. */
    public void record() {
        try {
            if (!copied.isEmpty() && holdNew(ConfigFile.read(journal.root()))) {
                journal.keep();
            }
        } catch (Failure e) {
            // Its next conversation tries again.
        }
    }

    private boolean holdNew(Config config) {
        Subtree own = journal.root().subtree(config.machine());
        Map<String, Optional<Client>> clients = new HashMap<>();
        config.sources().forEach(source -> clients.put(source.name(), Clients.named(source.client())));
        Set<String> seen = new HashSet<>();
        boolean held = false;
        for (FileId file : copied) {
            Client client =
                    clients.getOrDefault(file.source(), Optional.empty()).orElse(null);
            FileRole role = client == null ? null : client.classify(file.path());
            // A client that files nothing by project names the remote in each transcript.
            if (client != null
                    && role != null
                    && role.part() == FileRole.Part.MAIN
                    && !role.projectKey().isEmpty()
                    && seen.add(file.source() + role.projectKey())) {
                String id = RunningHash.digits((config.machine() + " " + role.projectKey()).getBytes(UTF_8), ID_DIGITS);
                Optional<JsonObject> entry = Files.exists(
                                Journal.pathOf(Journal.REPOSITORIES, id).in(own.journal()))
                        ? Optional.empty()
                        : entryFor(
                                client,
                                role,
                                file.path().in(own.folder().resolve(Subtree.RAW).resolve(file.source())));
                entry.ifPresent(found -> journal.hold(Journal.REPOSITORIES, id, found));
                held |= entry.isPresent();
            }
        }
        return held;
    }

    /** Nothing where the folder's path says as much. */
    private static Optional<JsonObject> entryFor(Client client, FileRole role, Path stored) {
        try (SeekableByteChannel in = Files.newByteChannel(stored)) {
            String cwd = client.header(role, in).cwd();
            return Deadline.within(
                            Duration.ofSeconds(2),
                            () -> Repository.around(cwd)
                                    .filter(git -> cwd.startsWith("/")
                                            && (!git.remote().isEmpty() || !(cwd + "/").startsWith(git.top() + "/")))
                                    .map(git -> new JsonObject()
                                            .put("folder", cwd)
                                            .put("top", git.top())
                                            .put("remote", git.remote())))
                    .flatMap(entry -> entry);
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
