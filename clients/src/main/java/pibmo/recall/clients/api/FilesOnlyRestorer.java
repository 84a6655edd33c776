package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.agent.source.Extraction;
import pibmo.recall.host.Host;

/** Puts files back for a client that no command makes resume them, and tells the user so. */
public record FilesOnlyRestorer(String title) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return "";
    }

    @Override
    public List<String> notesOn(FileRole main, Path place) {
        String limit = Extraction.databaseOf(main.path()).isPresent()
                ? "Recall never writes into the database of " + title + ", so this is only a file of its rows, which "
                        + title + " does not read."
                : "Recall restores files only for " + title + ", which may not list the conversation again.";
        return List.of(limit + " \"recall show\" has it, and \"recall brief\" sums it up for a new one.");
    }
}
