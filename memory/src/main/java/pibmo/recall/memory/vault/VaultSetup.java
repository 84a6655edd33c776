package pibmo.recall.memory.vault;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import pibmo.recall.agent.json.Json;
import pibmo.recall.host.Failure;

/** Creates a vault, completes one that lacks parts, or migrates an older one. */
record VaultSetup(Workspace workspace, Transaction transaction) {
    Written.Setup run() {
        boolean created = new VaultMarker(workspace).problem().isPresent();
        workspace.folders().forEach(transaction::putFolder);
        List<String> migrated = migrateSummaries();
        ignore(workspace.vault(), "# Generated locally by EchoesVault", "/index.md");
        ignore(workspace.local(), "# EchoesVault runtime files", "/state.json", "/lock");
        Written.Index index = transaction.putIndex(migrated);
        if (created) {
            // After the pages, so that a migration that was cut short still counts as not done.
            transaction.putFile(workspace.marker(), Json.pretty(VaultMarker.expected()));
        }
        return new Written.Setup(workspace.vault(), created, index, transaction.stateJson());
    }

    /** Moves summaries into the pages from the index, where older writers kept them. */
    private List<String> migrateSummaries() {
        Map<String, List<IndexFile.Row>> rowsByName =
                IndexFile.rows(workspace).stream().collect(Collectors.groupingBy(row -> VaultText.nfc(row.name())));
        List<String> migrated = new ArrayList<>();
        for (Pages.Page page : transaction.pages().invalid()) {
            List<IndexFile.Row> rows = rowsByName.getOrDefault(page.name(), List.of());
            // Of two rows for one page, nothing says which is right.
            if (rows.size() == 1) {
                migrate(page, rows.get(0).summary());
                migrated.add(PageName.fileNameOf(page.file()));
            }
        }
        return migrated;
    }

    private void migrate(Pages.Page page, String description) {
        try {
            FrontMatter old = FrontMatter.parse(workspace.read(page.file()).orElse(""));
            SecretGuard.requireWritable("its row", description);
            transaction.putPage(page.file(), old.withSummary(Summary.ofDescription(description, page.name())));
        } catch (Failure e) {
            throw new Failure("cannot give " + PageName.fileNameOf(page.file()) + " a summary from its row in "
                    + workspace.relative(workspace.index()) + ": " + e.getMessage());
        }
    }

    private void ignore(Path folder, String... lines) {
        Path file = folder.resolve(".gitignore");
        String old = workspace.read(file).orElse("");
        List<String> present = VaultText.lines(old);
        String missing = Stream.of(lines)
                .filter(line -> !present.contains(line))
                .map(line -> line + "\n")
                .collect(Collectors.joining());
        if (!missing.isEmpty()) {
            transaction.putFile(file, (old.isEmpty() || old.endsWith("\n") ? old : old + "\n") + missing);
        }
    }
}
