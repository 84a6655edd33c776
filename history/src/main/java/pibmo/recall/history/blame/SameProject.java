package pibmo.recall.history.blame;

import java.io.File;
import java.util.List;
import java.util.Set;
import pibmo.recall.history.changes.Call;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.transcript.FileChange;

/** Tells whether a conversation worked in a repository, so that the same line or subject in another project is no evidence. */
final class SameProject {
    private final SearchIndex index;
    private final Git git;
    private final Scope project;
    private final Set<String> files;

    /** Takes the repository's files at the time. */
    SameProject(SearchIndex index, Git git, Set<String> files) {
        this.index = index;
        this.git = git;
        this.project = index.scope(Filter.inFolder(git.top()));
        this.files = files;
    }

    /** A folder that is not on this machine counts if the repository has a third of the files that the calls name there. */
    boolean admits(long conversation, List<Call> calls) {
        List<String> named = calls.stream()
                .flatMap(call -> call.files().stream())
                .map(FileChange::path)
                .distinct()
                .toList();
        String cwd = index.row(conversation).cwd();
        if (named.stream().anyMatch(path -> path.startsWith(git.top() + "/"))) {
            return true;
        }
        if (cwd.startsWith("/") && new File(cwd).isDirectory()) {
            return git.isClonedAt(cwd) || git.top().startsWith(cwd + "/");
        }
        List<String> own =
                named.stream().filter(path -> path.startsWith(cwd + "/")).toList();
        long shared = own.stream()
                .filter(path -> EvidenceFinder.inRepository(path, files).isPresent())
                .count();
        return project.admits(conversation) || 3 * shared >= own.size();
    }
}
