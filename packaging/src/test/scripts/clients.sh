# shellcheck shell=bash disable=SC2317  # the per-client functions are called by name
# Runs inside ../shared/tools/real-clients/box, with the distribution at /opt/extra: clients.sh CLIENT
# Prints a line for each promise that the real client has confirmed, and stops at the first that it does not.
[ -n "${IN_BOX-}" ] || { echo 'clients.sh runs only through box' >&2 && exit 2; }
client=$1
PATH=/opt/extra/bin:$PATH
raw=".local/share/pibmo/recall/machines/*/raw/$client"
setup || exit
exec 3>&1 >>/srv/log 2>&1
set -eE
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&3; tail -n 40 /srv/log >&3' ERR

new_id() { cat /proc/sys/kernel/random/uuid; }
start_claude() { id=$(new_id) && cl -p --session-id "$id" "$1"; }
start_codex() { id=$(cx exec --json "$1" | jq -r 'select(.type == "thread.started").thread_id'); }
start_gemini() { id=$(new_id) && ge -y --session-id "$id" -p "$1"; }
resume_claude() { cl -p -r "$id" "$1"; }
resume_codex() { cx exec resume --skip-git-repo-check "$id" "$1"; }
resume_gemini() { ge -y -r "$id" -p "$1"; }

# The client's folder goes, and it is set up as a new one would be.
lose_everything() {
    rm -rf ~/."$client"
    configure_clients
    clear_requests
}

eventually() {
    for _ in $(seq 150); do
        if "$@"; then return; fi
        sleep 0.2
    done
    return 1
}
# shellcheck disable=SC2086  # the machine's name is a wildcard
archived() { grep -rqsF -- "$1" ~/$raw; }

# Codex rewinds, and has hooks approved, only through the server behind its terminal UI.
codex_server() { python3 /opt/extra/codex-server.py "$@"; }

"start_$client" "$Q3"
recall sync
lose_everything
recall restore "${id:0:30}"
recall sync --json | jq -e '.forked == 0'
"resume_$client" "$Q13"
saw "$client" INV-2290 BACK-8080
echo 'a restored conversation resumes' >&3

recall sync
lose_everything
mkdir ~/code/moved
recall restore "$id" --project ~/code/moved
(cd ~/code/moved && "resume_$client" "$Q8")
saw "$client" INV-2290 BACK-8080 TAX-6610
echo 'so does one whose project has moved' >&3

if [ "$client" = codex ]; then
    start_codex "$Q8"
    resume_codex "$Q9"
    codex_server rewind "$id"
    resume_codex "$Q10"
    cx archive "$id"
    recall sync
    lose_everything
    recall restore "$id" | tail -n 1 | grep -F "codex unarchive $id && codex resume $id"
    cx unarchive "$id"
    resume_codex "$Q13"
    saw codex TAX-6610 CACHE-9002 BACK-8080
    if saw codex CACHE-9001; then false; fi
    echo 'a rewound thread resumes without its abandoned turn' >&3
fi

if [ "$client" = gemini ]; then
    start_gemini "$Q8"
    chat=$(echo ~/.gemini/tmp/*/chats/session-*-"${id:0:8}".jsonl)
    # shellcheck disable=SC2016  # $set is Gemini's
    echo '{"$set":{"lastUpdated":"2020-01-01T00:00:00.000Z"}}' >>"$chat"
    recall sync
    ge -y -p 'Hello'
    test ! -e "$chat"
    recall restore --missing
    ge -y -p 'Hello again'
    clear_requests
    resume_gemini "$Q13"
    saw gemini TAX-6610 BACK-8080
    echo 'a chat older than its retention survives the next start' >&3
fi

if [ "$client" = claude ]; then
    (for number in $(seq 12); do cl mcp add --scope user "other$number" true; done) &
    while kill -0 $!; do
        recall connect claude
        jq -e .mcpServers.recall ~/.claude.json
        recall disconnect claude
    done
    wait $!
    jq -e '.mcpServers | length == 12 and (has("recall") | not)' ~/.claude.json
    jq '.mcpServers = {}' ~/.claude.json >/tmp/state && cp /tmp/state ~/.claude.json
    echo 'connecting while the client rewrites its state loses no change of either' >&3
fi

# Claude writes .claude.json at every start, so only its servers can be compared.
settings() {
    cat ~/.claude/settings.json ~/.gemini/settings.json
    jq -c .mcpServers ~/.claude.json || true
    find ~/.codex/hooks.json ~/.*/skills/recall || true
    sed '/^\[hooks.state/,$d' ~/.codex/config.toml | grep .
}
"start_$client" "$Q13"
settings >/tmp/before
recall sync --index
recall connect "$client" --brief
[ "$client" != codex ] || codex_server approve
recall doctor --verbose | grep -E "^ok +connect.$client"
# Claude would otherwise send its first request without a server that is slow to start, as on a busy machine.
export MCP_CONNECTION_NONBLOCKING=false MCP_CONNECT_TIMEOUT_MS=60000
beat=$(cat ~/.local/share/pibmo/recall/machines/*/heartbeat.json)
# Another client captures a note, and later corrects it. For Claude, that is the real Codex.
capture() {
    printf '%s\n' '{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-06-18","capabilities":{},"clientInfo":{"name":"other","version":"1"}}}' \
        '{"jsonrpc":"2.0","method":"notifications/initialized"}' \
        '{"jsonrpc":"2.0","id":2,"method":"tools/call","params":{"name":"recall_capture","arguments":'"$1}}" |
        recall mcp | jq -r 'select(.id == 2).result.content[0].text | fromjson.ref'
}
if [ "$client" = claude ]; then
    recall connect codex
    capture() { codex_server capture "$1"; }
fi
capture '{"text":"Cache in VALKEY-22","replaces":"'"$(capture '{"text":"Cache in REDIS-11"}')"'"}'
latest_work=$(recall brief --json | jq -r .session_id)
clear_requests
"start_$client" "$Q14"
eventually archived NET-5290
test "$beat" = "$(cat ~/.local/share/pibmo/recall/machines/*/heartbeat.json)"
echo 'a hook archives the conversation' >&3
saw "$client" NET-5290 "Recall's brief" "${latest_work:0:8}"
echo 'the model is given the brief' >&3
saw "$client" NET-5290 VALKEY-22
if saw "$client" REDIS-11; then false; fi
echo 'the model is given the current note, and not the one it replaced' >&3
saw "$client" 'Look up earlier conversations' || saw codex recall/SKILL.md
echo 'the model is told of the skill' >&3
tools=(recall_search recall_show recall_list recall_related recall_file recall_brief recall_status)
if [ "$client" = codex ]; then
    codex_server tools >/srv/req/codex-tools.json
fi
saw "$client" "${tools[@]}"
echo 'the client lists the MCP tools' >&3

if [ "$client" = claude ]; then
    resume_claude 'No, never use floats for money: RULE-7341.'
    resume_claude "$Q8"
    resume_claude /compact
    clear_requests
    resume_claude "$Q13"
    saw claude COMPACT_SUMMARY_ZEBRA 'what the user said in this conversation' 'never use floats for money: RULE-7341.'
    echo 'after a compaction the model is given the correction again' >&3
fi

doctor_says() { { recall doctor --verbose || true; } | grep -A 2 -E "^$1 +connect.$client" | grep -F "$2"; }
if [ "$client" = codex ]; then
    # As earlier releases wrote them.
    sed -i '/ hook --root /s/",$/ --brief",/' ~/.codex/hooks.json
    test "$(codex_server running)" = 0
    doctor_says WARN 'changed since your approval'
    codex_server approve
    codex_server disable sessionEnd
    test "$(codex_server running)" = 2
    doctor_says WARN 'SessionEnd hook, which you have turned off'
    codex_server approve
    doctor_says ok connected
    echo 'the doctor agrees with the client on which hooks run' >&3

    for flag in --no-brief --brief; do
        recall connect codex "$flag"
        test "$(codex_server running)" = 3
        recall sync --index
        clear_requests
        start_codex "$Q8"
        if saw codex "Recall's brief"; then test "$flag" = --brief; else test "$flag" = --no-brief; fi
    done
    echo 'switching the brief keeps the approvals' >&3
fi

if [ "$client" = gemini ]; then
    # Without a terminal, Gemini does not start at all in a folder that it does not trust.
    hooks_run_with() {
        jq -n --arg folder "$PWD" --arg level "$1" '{($folder): $level}' >~/.gemini/trustedFolders.json
        rm -f /tmp/hooked
        clear_requests
        timeout 90 script -qec "exec gemini -i '$Q8'" /dev/null < <(sleep 90) &
        eventually saw gemini TAX-6610 || eventually saw gemini TAX-6610 || return 2
        kill $!
        test -e /tmp/hooked
    }
    cp ~/.gemini/settings.json /tmp/connected
    jq '.hooks.SessionStart += [{hooks: [{type: "command", command: "touch /tmp/hooked"}]}]' /tmp/connected \
        >~/.gemini/settings.json
    hooks_run_with TRUST_FOLDER
    status=0
    hooks_run_with DO_NOT_TRUST || status=$?
    test "$status" = 1
    cp /tmp/connected ~/.gemini/settings.json
    doctor_says ok trust
    echo 'hooks run only in a trusted folder' >&3
fi

recall disconnect
settings | diff /tmp/before -
echo 'the settings are as before' >&3
