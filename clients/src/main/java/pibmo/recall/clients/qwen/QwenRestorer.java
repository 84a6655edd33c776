package pibmo.recall.clients.qwen;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.json.Json;
import pibmo.recall.agent.json.JsonObject;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.clients.api.Restorer;
import pibmo.recall.host.Host;
import pibmo.recall.host.ShellWord;
import pibmo.recall.rootcheck.Placement;

/** Puts Qwen Code's files back under the slug of their project. */
record QwenRestorer(Qwen client) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return Restorer.assignment(client, Qwen.DATA_VARIABLE, folder, folder, host) + "qwen --resume "
                + ShellWord.quote(id);
    }

    @Override
    public List<String> conversationFolders() {
        return List.of("projects");
    }

    @Override
    public Placement placementIn(Path folder) {
        return new BySlug();
    }

    /** Files a conversation as the client does when it moves one to another project. */
    private static final class BySlug implements Placement {
        /** No process has this id, so the conversation does not count as running. */
        private static final int NO_PROCESS = Integer.MAX_VALUE;

        private boolean anyMoved;

        @Override
        public RelativePath pathOf(FileRole role, String project, boolean moved) {
            anyMoved |= moved;
            return moved
                    ? new RelativePath(
                            role.path().text().replaceFirst("^projects/[^/]+", "projects/" + QwenFiles.slugOf(project)))
                    : role.path();
        }

        /** The client refuses a transcript that began in another folder, unless this file beside it names the new one. */
        @Override
        public Map<RelativePath, String> markersFor(RelativePath path, String project) {
            if (!anyMoved || QwenFiles.TABLE.classify(path).part() != FileRole.Part.MAIN) {
                return Map.of();
            }
            JsonObject status = new JsonObject()
                    .put("schema_version", 1)
                    .put("pid", NO_PROCESS)
                    .put("session_id", FileRole.stemOf(path.name()))
                    .put("work_dir", project)
                    .put("hostname", "")
                    .put("started_at", 0)
                    .put("qwen_version", null);
            return Map.of(
                    new RelativePath(path.text().replaceFirst("\\.jsonl$", ".runtime.json")), Json.pretty(status));
        }
    }
}
