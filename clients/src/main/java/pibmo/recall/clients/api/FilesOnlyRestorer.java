package pibmo.recall.clients.api;

import java.nio.file.Path;
import java.util.List;
import pibmo.recall.host.Host;

/** Puts files back for a client that no command makes resume them, and tells the user so. */
public record FilesOnlyRestorer(String title) implements Restorer {
    @Override
    public String resumeCommand(String id, FileRole main, Path folder, Host host) {
        return "";
    }

    @Override
    public List<String> notesOn(FileRole main, Path place) {
        return List.of(
                "Recall restores files only for " + title
                        + ", which may not list the conversation again. \"recall show\" has it, and \"recall brief\" sums it up for a new one.");
    }
}
