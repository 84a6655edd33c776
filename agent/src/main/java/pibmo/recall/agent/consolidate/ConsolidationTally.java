package pibmo.recall.agent.consolidate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import pibmo.recall.agent.catalog.Problem;
import pibmo.recall.agent.disk.NameBytes;

/** Adds up a consolidation. */
final class ConsolidationTally {
    /** A destination that was emptied or mangled whole must not produce a line for each file. */
    private static final int MOST_WARNINGS = 20;

    private final List<String> warnings = new ArrayList<>();
    private final List<Problem> errors = new ArrayList<>();
    private long files;
    private long setAside;
    private long bytes;

    void sent(long count) {
        files++;
        bytes += count;
    }

    void setAside(Path place, Path saved) {
        setAside++;
        warn(NameBytes.textOf(place) + " was not as this machine records it. It is now " + NameBytes.textOf(saved)
                + ", and was sent again.");
    }

    void warn(String message) {
        warnings.add(message);
    }

    void fail(Path path, String message) {
        errors.add(new Problem(NameBytes.textOf(path), message));
    }

    ConsolidationResult result() {
        List<String> shown = new ArrayList<>(warnings.subList(0, Math.min(warnings.size(), MOST_WARNINGS)));
        if (warnings.size() > MOST_WARNINGS) {
            shown.add("the consolidation had " + (warnings.size() - MOST_WARNINGS) + " more warnings like these.");
        }
        return new ConsolidationResult(files, setAside, bytes, shown, List.copyOf(errors));
    }
}
