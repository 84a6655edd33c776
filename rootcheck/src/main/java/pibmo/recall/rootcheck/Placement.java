package pibmo.recall.rootcheck;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Holds the guard's verdict on whether a path is fit for an archive.
 *
 * @param resolved where the path leads
 * @param inMemory whether it is local but lost at a reboot, as tmpfs is
 */
public record Placement(Path path, Path resolved, List<Concern> concerns, boolean inMemory) {
    public boolean isLocal() {
        return concerns.isEmpty();
    }

    public List<String> reasons() {
        return concerns.stream().map(Concern::reason).toList();
    }

    public List<Risk> risks() {
        return concerns.stream()
                .flatMap(concern -> concern.risks().stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** One line: {@code local}, or {@code cloud-or-remote: REASON} with the first reason. */
    public String describe() {
        return isLocal() ? "local" : "cloud-or-remote: " + concerns.get(0).reason();
    }

    public List<String> refusal() {
        List<String> lines = explain("REFUSED as the local dataset root: ");
        lines.add(
                "Keep the archive on a local disk. A folder like this one is welcome as a second copy, with --consolidate.");
        lines.add("To accept the risks, --force overrides this check.");
        return lines;
    }

    public List<String> forcedAcceptance() {
        return explain("--force accepts as the local dataset root: ");
    }

    private List<String> explain(String heading) {
        List<String> lines = new ArrayList<>(List.of(heading + path));
        if (!resolved.equals(path)) {
            lines.add("  (which leads to " + resolved + ")");
        }
        reasons().forEach(reason -> lines.add("  - " + reason));
        lines.add("  Risks:");
        risks().forEach(risk -> lines.add("    - " + risk.description()));
        return lines;
    }
}
