package pibmo.recall.memory.notes;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.catalog.Count;
import pibmo.recall.agent.disk.RelativePath;
import pibmo.recall.agent.ledger.FileId;
import pibmo.recall.history.index.Filter;
import pibmo.recall.testing.Trees;

class RepositoryRecorderTest extends WithNotes {
    @Test
    void worktreeStaysInItsProjectOnceEveryTraceOfItIsGone() throws IOException {
        Path shop = laptop.home.path("code/shop");
        laptop.home.write("code/shop/.git/worktrees/x/commondir", "../..");
        laptop.home.write("trees/x/.git", "gitdir: " + shop.resolve(".git/worktrees/x"));
        laptop.write(
                file("one"),
                "{\"type\":\"user\",\"cwd\":\"" + laptop.home.path("trees/x")
                        + "\",\"message\":{\"content\":\"walrus\"}}\n");
        laptop.sync();
        RepositoryRecorder recorder = new RepositoryRecorder(journal());
        recorder.counted(Count.COPIED, new FileId("claude", new RelativePath("projects/-shop/one.jsonl")));
        recorder.record();
        Trees.delete(laptop.home.path("trees"));
        Trees.delete(shop.resolve(".git/worktrees"));

        assertThat(idsOf(search("walrus", Filter.inFolder(shop.toString())).hits()))
                .containsExactly("one");
        assertThat(update().speechless()).isEmpty();
        new NoteWriter(index(), journal())
                .save(new NoteDraft("tabs", "", List.of(), List.of(), "", Optional.empty(), Note.COMMAND_LINE));
        assertThat(notes()).extracting(Note::project).containsExactly("");
    }
}
