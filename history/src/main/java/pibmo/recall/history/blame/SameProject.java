package pibmo.recall.history.blame;

import java.util.List;
import java.util.Set;
import pibmo.recall.history.changes.Call;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.index.Scope;
import pibmo.recall.history.index.SearchIndex;
import pibmo.recall.history.project.Repository;
import pibmo.recall.transcript.FileChange;

/** Tells whether a conversation worked in a repository, so that the same line or subject in another project is no evidence. */
final class SameProject {
    private final SearchIndex index;
    private final String top;
    private final Scope project;
    private final Set<String> files;

    /** Takes the repository's folder, and its files at the time. */
    SameProject(SearchIndex index, String top, Set<String> files) {
        this.index = index;
        this.top = top;
        this.project = index.scope(Filter.inFolder(top));
        this.files = files;
    }

    /** A clone on another machine may not be known as one. It counts if the repository has enough of the files that the calls name. */
    boolean admits(long conversation, List<Call> calls) {
        List<String> named = calls.stream()
                .flatMap(call -> call.files().stream())
                .map(FileChange::path)
                .distinct()
                .toList();
        if (project.admits(conversation) || named.stream().anyMatch(path -> path.startsWith(top + "/"))) {
            return true;
        }
        String cwd = index.row(conversation).cwd();
        List<String> own =
                named.stream().filter(path -> path.startsWith(cwd + "/")).toList();
        long shared = own.stream()
                .filter(path -> EvidenceFinder.inRepository(path, files).isPresent())
                .count();
        boolean isAnotherHere = cwd.startsWith("/") && Repository.around(cwd).isPresent();
        return isAnotherHere ? shared > 2 && 2 * shared > own.size() : 3 * shared >= own.size();
    }
}
