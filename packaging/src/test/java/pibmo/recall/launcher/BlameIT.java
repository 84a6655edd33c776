package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Asks who made the commits and lines of a real repository. */
@Tag("external")
class BlameIT extends InAShell {
    private static final String SETTING = """
            export GIT_AUTHOR_NAME=Dev GIT_AUTHOR_EMAIL=dev@example.invalid GIT_COMMITTER_NAME=Dev GIT_COMMITTER_EMAIL=dev@example.invalid
            mkdir -p ~/shop ~/.claude/projects/-shop; cd ~/shop; git init -q -b main
            # row SESSION TIME TYPE CONTENT
            row() {
                jq -cn --arg s "$1" --arg t "2026-03-02T$2:00Z" --arg type "$3" --argjson c "$4" --arg cwd "$PWD" \\
                    '{sessionId: $s, timestamp: $t, type: $type, cwd: $cwd, message: {content: $c}}' >>~/.claude/projects/-shop/"$1".jsonl
            }
            # call SESSION TIME TOOL INPUT OUTPUT
            call() {
                row "$1" "$2" assistant "[{\\"type\\":\\"tool_use\\",\\"id\\":\\"$2\\",\\"name\\":\\"$3\\",\\"input\\":$4}]"
                row "$1" "$2" user "[{\\"type\\":\\"tool_result\\",\\"tool_use_id\\":\\"$2\\",\\"content\\":\\"$5\\"}]"
            }
            # commit TIME SUBJECT FILE LINE
            commit() {
                echo "$4" >>"$3"; git add .
                GIT_AUTHOR_DATE=2026-03-02T$1:30Z GIT_COMMITTER_DATE=2026-03-02T$1:30Z git commit -qm "$2"
            }
            blame() {
                recall blame "$@" --json | jq -r '.commits[] | [.subject, (.conversations[] | .session_id, .evidence, .request), .guess.session_id] | map(values) | join(" | ")'
            }
            commit 08:00 Start cart.js 'const currency = "EUR";'
            row aaaa 09:00 user '"Round half up"'
            row aaaa 09:02 user '"yes, commit that"'
            commit 09:05 'Round half up' cart.js 'const round = Math.round;'
            call aaaa 09:05 Bash '{"command":"git commit -m \\"Round half up\\""}' "[main $(git rev-parse --short HEAD)] Round half up"
            row bbbb 11:00 user '"Add the tax rate"'
            call bbbb 11:01 Write '{"file_path":"/other/worktree/tax.js","content":"const taxRate = 0.19;\\n"}' ok
            call bbbb 11:02 Write '{"file_path":"draft.js","content":"const draftOnly = true;\\n"}' ok
            commit 11:10 'By hand' cart.js 'const shipping = 4.95;'
            commit 15:00 Tax tax.js 'const taxRate  = 0.19;'
            recall sync >/dev/null
            """;

    @BeforeEach
    void findGit() {
        Needs.programs("git", "jq");
    }

    @Test
    void commitsAreTracedByHashSubjectAndLinesAndNearnessIsOnlyAGuess() throws Exception {
        assertThat(linesOf("""
                blame HEAD~3 HEAD~3..HEAD
                git rebase -q --force-rebase HEAD~3
                blame HEAD~2
                """))
                .containsExactly(
                        "Start",
                        "Tax | bbbb | made 1 of 1 compared line | Add the tax rate",
                        "By hand | bbbb",
                        "Round half up | aaaa | ran the git commit that printed this hash | Round half up",
                        "Round half up | aaaa | ran a git commit with this subject at that time | Round half up");
    }

    @Test
    void lineIsTracedThroughUncommittedChangesAndNothingOfTheRepositoryRuns() throws Exception {
        assertThat(linesOf("""
                sed -i '1i // A new first line' tax.js
                echo '* filter=trap diff=trap' >.gitattributes
                for setting in filter.trap.clean diff.trap.textconv diff.trap.command core.fsmonitor; do git config $setting "touch ~/ran"; done
                find .git -type f -exec md5sum {} + >~/before
                blame tax.js:2 tax.js:1
                md5sum --quiet -c ~/before; test ! -e ~/ran
                recall blame tax.js:9 2>&1 || echo $?
                recall blame -- --all 2>/dev/null || echo $?
                """))
                .containsExactly(
                        "Tax | bbbb | wrote this line | Add the tax rate",
                        "",
                        "error: " + home.path("shop/tax.js") + " has 2 lines. Give a number from 1 to that.",
                        "2",
                        "5");
    }

    @Test
    void sameLineOrSubjectInAnotherRepositoryIsNoEvidenceAndNeitherIsARewrittenFile() throws Exception {
        assertThat(linesOf("""
                call bbbb 11:20 Bash '{"command":"git commit -qm lint"}' done
                call bbbb 11:21 apply_patch '{"input":"*** Begin Patch\\n*** Delete File: cart.js\\n*** End Patch"}' done
                recall sync >/dev/null
                sed -i 1d cart.js; commit 16:00 Tidy cart.js ''
                blame HEAD
                git init -q ~/blog; cd ~/blog
                commit 11:22 lint tax.js 'const taxRate = 0.19;'
                blame HEAD tax.js:1
                """)).containsExactly("Tidy", "lint", "lint");
    }

    private List<String> linesOf(String script) throws Exception {
        return shell.script(SETTING + script).expect(0).out().lines().toList();
    }
}
