package pibmo.recall.launcher;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("external")
class MemoryIT extends InAShell {
    /** Defines {@code mcp METHOD PARAMS COMMAND...}, which prints the result of one request to that server. */
    private static final String MCP = """
        mcp() {
            printf '%s\\n' '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"pilot","version":"1"}}}' \\
                '{"jsonrpc":"2.0","method":"notifications/initialized"}' '{"jsonrpc":"2.0","id":2,"method":"'"$1"'","params":'"$2}" |
                "${@:3}" | jq -c 'select(.id == 2).result'
        }
        tool() { mcp tools/call '{"name":"'"$1"'","arguments":'"$2}" recall mcp | jq -r '.content[0].text'; }
        """;

    @BeforeEach
    void createArchive() throws Exception {
        Needs.programs("jq");
        home.write("." + CHAT, "{\"type\":\"user\",\"cwd\":\"/shop\",\"message\":{\"content\":\"walrus\"}}\n");
        shell.recall("sync", "--index").expect(0);
    }

    @Test
    void agentCapturesAndTakesBackOnlyItsOwnNotesAndWritesTheVault() throws Exception {
        Result result = shell.script(MCP + """
            mine=$(recall remember 'Round half up'); theirs=$(tool recall_capture '{"text":"Use valkey"}' | jq -r .ref)
            recall notes --json | jq -r '.notes[].origin'
            tool recall_forget '{"ref":"'"$mine"'"}'
            tool recall_forget '{"ref":"'"$theirs"'"}' >/dev/null
            tool recall_notes '{}' | jq -r '.notes[].text'
            recall vault init >/dev/null; recall vault promote "$mine" --name money >/dev/null
            tool recall_vault_append '{"entry":"The narwhal was moved."}' >/dev/null
            tool recall_vault_index '{}' | jq -r '.pages[].summary'
            recall search 'moving narwhals' --json | jq -r '.vault[].file | split("/")[1]'
            recall context | grep -c '"Round half up"'
            mcp tools/list '{}' recall mcp --read-only | jq -c '[.tools[].annotations.readOnlyHint] | unique'
            """).expect(0);

        assertThat(result.out().lines())
                .containsExactly(
                        "mcp:pilot",
                        "cli",
                        "this takes only the exact ref of a note that an agent captured. The user can forget anything else with \"recall forget\".",
                        "Round half up",
                        "Round half up",
                        "daily",
                        "2",
                        "[true]");
    }

    @Test
    void noteTravelsAndAForgottenConversationStaysGoneFromTwoMachines() throws Exception {
        Result result = shell.script("""
            mkdir desk; desk() { HOME=$PWD/desk recall "$@"; }
            both() { recall sync --consolidate "$PWD/shared"; desk sync --consolidate "$PWD/shared" --index; }
            recall remember --global 'Answer briefly'; both; desk search walrus; desk context | grep briefly
            if recall forget 0f3a; then exit 1; fi
            recall forget 0f3a --yes --json | jq -r '.paths[]' >paths; xargs rm <paths
            rm ~/.claude/projects/*/0f3a.jsonl; desk sync --consolidate "$PWD/shared" --index; if desk search walrus; then exit 1; fi; both
            for on in recall desk; do
                $on verify --repair; $on verify --root shared --repair; $on doctor
                for command in 'search walrus' 'show 0f3a' 'restore 0f3a'; do if $on $command; then exit 1; fi; done
            done
            recall restore --all --json | jq -e '.left_out | any(.reason == "forgotten")'
            if grep -rl walrus shared desk ~/.local ~/.claude; then exit 1; fi
            wc -l <paths
            """).expect(0);

        assertThat(result.out()).endsWith("\n2\n").contains("apart from 1 forgotten file");
    }

    @Test
    void killAtAnyMomentLosesNoNoteThatWasAcknowledged() throws Exception {
        shell.script("""
            start=$(date +%s%N); recall remember 'note 0' >acknowledged; whole=$(( ($(date +%s%N) - start) / 1000000 ))
            for step in $(seq 20); do
                recall remember "note $step" >>acknowledged & sleep "$((whole * (step + 8) / 24))e-3"
                kill -9 $! || true; wait $! || true
            done
            recall sync; recall verify; recall notes --json | jq -r '.notes[].ref' >kept
            """).expect(0);

        assertThat(Files.readAllLines(shell.scratch.resolve("kept")))
                .doesNotHaveDuplicates()
                .containsAll(Files.readAllLines(shell.scratch.resolve("acknowledged")));
    }

    @Test
    void machineWithoutAnArchiveUsesAnothersThroughSshAndNeverItsOwn() throws Exception {
        Needs.programs("ip", "ssh", "ssh-keygen");
        shell.environment.put("SSHD", Needs.folderIn("RECALL_TEST_SSHD") + "/usr/sbin/sshd");
        shell.standIn("ssh", "exec ssh -F ../ssh_config \"$@\"");

        Result result = shell.isolated(MCP + """
            ip link set lo up; mount -t tmpfs none /run; mkdir /run/sshd vm
            { grep -v '^sshd:' /etc/passwd; echo 'sshd:x:999:65534::/run/sshd:/bin/false'; } >passwd; mount --bind passwd /etc/passwd
            for key in host user; do ssh-keygen -q -t ed25519 -N '' -f $key; done
            printf '%s\\n' "HostKey $PWD/host" "AuthorizedKeysFile $PWD/user.pub" 'StrictModes no' 'PermitUserRC no' 'PidFile none' \\
                "SetEnv HOME=$HOME PATH=$PATH JAVA_HOME=$JAVA_HOME" >sshd_config
            printf '%s\\n' 'Hostname 127.0.0.1' "IdentityFile $PWD/user" 'StrictHostKeyChecking no' 'UserKnownHostsFile /dev/null' 'LogLevel ERROR' >ssh_config
            "$SSHD" -D -f sshd_config & server=$!
            for _ in $(seq 50); do ssh nas true 2>/dev/null && break; sleep 0.1; done
            export HOME=$PWD/vm
            recall connect claude --remote nas 2>&1 | grep -c warning || true
            mapfile -t command < <(jq -r '.mcpServers.recall | .command, .args[]' ~/.claude.json); echo "${command[*]}"
            mcp tools/call '{"name":"recall_search","arguments":{"query":"walrus"}}' "${command[@]}" | jq -r '.content[0].text | fromjson.hits[].snippet'
            kill $server; wait $server || true
            recall connect claude --remote nas 2>&1 | grep -c 'Connection refused'
            test ! -e ~/.local/share/pibmo
            """).expect(0);

        assertThat(result.out().lines()).containsExactly("0", "ssh nas recall mcp", "walrus", "1");
    }
}
