package pibmo.recall.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import pibmo.recall.agent.source.Journal;
import pibmo.recall.agent.sync.HookSpool;
import pibmo.recall.history.index.Conversation;
import pibmo.recall.history.index.Filter;
import pibmo.recall.history.read.Related;

/** Checks which folders count as one project. Each conversation is named for the assertion. */
class ProjectsTest extends WithAnIndex {
    @Test
    void repositoryHasItsSubfoldersAndWorktreesAlsoWhenTheyAreGone() throws IOException {
        laptop.home.write("code/shop/.git/refs/heads/fix/cart", "");
        laptop.home.write("code/shop/.git/worktrees/a/commondir", "../..\n");
        laptop.home.write("code/shop/.git/worktrees/b/gitdir", folder("elsewhere/deleted/.git") + "\n");
        laptop.home.write("trees/a/.git", "gitdir: " + folder("code/shop/.git/worktrees/a") + "\n");
        laptop.home.write("code/shop/web/index.html", "");
        laptop.home.write("code/shop-admin/.git/HEAD", "");
        laptop.home.write("oss/shop/.git/HEAD", "");
        laptop.home.write(".git/HEAD", "");
        claude("worktree", folder("trees/a"), "a");
        claude("listed", folder("elsewhere/deleted"), "b");
        claude("inside", folder("code/shop/.claude/worktrees/gone"), "c");
        claude("by-branch", folder("tmp/x"), "fix/cart");
        claude("subfolder", folder("code/shop/web"), "main");
        claude("sibling", folder("code/shop-admin"), "main");
        claude("namesake", folder("oss/shop"), "main");
        claude("home", laptop.home.folder().toString(), "main");

        for (String from : List.of("code/shop", "code/shop/web", "trees/a")) {
            assertThat(in(folder(from)))
                    .as(from)
                    .containsExactlyInAnyOrder("worktree", "listed", "inside", "by-branch", "subfolder");
        }
    }

    @Test
    void clonesAreOneByTheirRemoteOrTheirNameUnlessTheirRemotesDiffer() throws IOException {
        laptop.home.write("code/shop/.git/config", "[remote \"origin\"]\n\turl = git@example.com:acme/shop.git\n");
        codex("renamed", "/Users/dev/src/store", "https://dev:pw@example.com/Acme/shop");
        claude("beside", "/Users/dev/src/store/api", "main");
        claude("by-name", "/home/work/Shop", "main");
        claude("named-after", "/home/work/Shop-fix-tax", "fix/tax");
        codex("stranger", "/srv/shop", "ssh://git@example.com:22/other/shop.git");
        claude("prefix", "/home/work/Shop-admin", "fix/tax");

        assertThat(in(folder("code/shop"))).containsExactlyInAnyOrder("renamed", "beside", "by-name", "named-after");
    }

    @Test
    void recordedRepositoryOutranksAFoldersName() throws IOException {
        laptop.home.write("code/blog/.git/config", "[remote \"origin\"]\nurl = git@example.com:acme/blog\n");
        claude("renamed", "/desk/journal", "main");
        claude("stranger", "/desk/blog", "main");
        laptop.sync();
        for (String entry : List.of("journal acme", "blog other")) {
            new HookSpool(laptop.root)
                    .takeEntry(laptop.host(), Journal.pathOf(Journal.REPOSITORIES, entry), """
                {"folder":"/desk/%1$s","top":"/desk/%1$s","remote":"example.com/%2$s/blog"}
                """.formatted(
                                    (Object[]) entry.split(" "))
                            .getBytes(UTF_8));
        }

        assertThat(in(folder("code/blog"))).containsExactly("renamed");
    }

    @Test
    void folderThatServedSeveralRepositoriesJoinsNoneOfThem() throws IOException {
        codex("shop", "/a/shop", "git@example.com:acme/shop");
        codex("blog", "/a/blog", "git@example.com:acme/blog");
        codex("shop-in-a-box", "/workspace", "git@example.com:acme/shop");
        codex("blog-in-a-box", "/workspace", "git@example.com:acme/blog");

        assertThat(in("/a/shop")).containsExactly("shop");
    }

    @Test
    void editOfTheSameFileInAnotherCloneRelates() throws IOException {
        for (String clone : List.of("/home/a/shop", "/Users/b/shop")) {
            laptop.write(file(clone.substring(1, 3)), """
                {"type":"assistant","cwd":"%s","message":{"content":[{"type":"tool_use","id":"%1$s","name":"Edit","input":{"file_path":"%1$s/cart.js"}}]}}
                {"type":"user","message":{"content":"in %1$s"}}
                """.formatted(clone));
        }
        update();

        assertThat(index().<List<Related>>read(found -> Related.to(found, found.topOf("ho"), Filter.NONE)))
                .flatExtracting(Related::reasons)
                .containsExactly("it edited the same files (cart.js)", "same repository");
    }

    private String folder(String path) {
        return laptop.home.path(path).toString();
    }

    private void claude(String id, String cwd, String branch) throws IOException {
        laptop.write(file(id), """
            {"type":"user","cwd":"%s","gitBranch":"%s","message":{"content":"walrus"}}
            """.formatted(cwd, branch));
    }

    private void codex(String id, String cwd, String remote) throws IOException {
        laptop.write("codex/sessions/rollout-" + id + ".jsonl", """
            {"type":"session_meta","payload":{"id":"%s","cwd":"%s","git":{"repository_url":"%s"}}}
            {"type":"event_msg","payload":{"type":"user_message","message":"walrus"}}
            """.formatted(id, cwd, remote));
    }

    private List<String> in(String project) {
        update();
        return index().read(found -> found.conversations(Filter.inFolder(project), 100).stream()
                .map(Conversation::id)
                .toList());
    }
}
