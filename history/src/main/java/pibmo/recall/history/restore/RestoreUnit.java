package pibmo.recall.history.restore;

import java.util.List;
import java.util.stream.Stream;
import pibmo.recall.history.kept.KeptFile;

/**
 * Files that go back together: a conversation's, or one that is named by its path.
 *
 * @param id empty if it is no conversation
 * @param mains what the client resumes from, the oldest first
 */
record RestoreUnit(String id, List<KeptFile> mains, List<KeptFile> companions) {
    static RestoreUnit ofLoose(KeptFile file) {
        return new RestoreUnit("", List.of(), List.of(file));
    }

    List<KeptFile> files() {
        return Stream.concat(companions.stream(), mains.stream()).toList();
    }

    /** The file that speaks for the bundle. */
    KeptFile lead() {
        return mains.isEmpty() ? companions.get(0) : mains.get(mains.size() - 1);
    }
}
