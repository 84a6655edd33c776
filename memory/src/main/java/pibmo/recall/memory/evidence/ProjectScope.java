package pibmo.recall.memory.evidence;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import pibmo.recall.clients.api.FileRole;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.project.Projects;
import pibmo.recall.history.read.Criteria;
import pibmo.recall.history.store.ConversationRow;
import pibmo.recall.host.Host;

/**
 * Says which project's conversations are the evidence.
 *
 * @param project a folder or a name, or empty for all projects
 * @param widened whether it is all projects only because the working directory has no conversation
 * @param folder the project's folder, whose vault is reviewed
 */
public record ProjectScope(String project, boolean widened, Optional<String> folder) {
    public static final ProjectScope ALL = new ProjectScope("", false, Optional.empty());

    /** Takes a folder or a name as it was typed, or an empty text for the working directory's project. */
    public static ProjectScope of(Host host, SearchIndex index, String typed) {
        String asked = typed.isBlank() ? "." : typed;
        Filter filter = Criteria.ofProject(asked).filter(host);
        String project = filter.project();
        List<String> folders = index.rows(filter).stream()
                .map(ConversationRow::cwd)
                .filter(cwd -> !cwd.isEmpty())
                .toList();
        Optional<String> folder = project.startsWith("/")
                ? Optional.of(project)
                : index.projects().all().stream()
                        .filter(one -> !project.isEmpty() && folders.stream().anyMatch(one.folders()::contains))
                        .map(Projects.Project::folder)
                        .findFirst();
        boolean widened = typed.isBlank() && folders.isEmpty();
        return new ProjectScope(widened ? "" : project, widened, folder);
    }

    /** Its conversations, subagents, notes and memory files, the latest first. */
    public List<ConversationRow> rows(SearchIndex index) {
        return index.rows(Filter.inFolder(project)).stream()
                .sorted(Comparator.comparingLong(ConversationRow::last)
                        .thenComparing(ConversationRow::id)
                        .thenComparing(ConversationRow::client)
                        .reversed())
                .toList();
    }

    /** The time of its conversations' latest turn. Age is counted from then, so that an answer depends on the archive alone. */
    public Instant latest(SearchIndex index) {
        return Instant.ofEpochMilli(index.rows(Filter.inFolder(project)).stream()
                .filter(row -> row.holds() != FileRole.Holds.MEMORY)
                .mapToLong(ConversationRow::last)
                .max()
                .orElse(0));
    }
}
