# shellcheck shell=bash
# Runs inside ../shared/tools/real-clients/box, with the distribution at /opt/extra.
# Prints a line for each pair of clients whose second was given a correction from the middle of the first's conversation.
[ -n "${IN_BOX-}" ] || { echo 'continue.sh runs only through box' >&2 && exit 2; }
PATH=/opt/extra/bin:$PATH
setup || exit
exec 3>&1 >>/srv/log 2>&1
set -eE
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&3; tmux capture-pane -p >>/srv/log; tail -n 60 /srv/log >&3' ERR
id=11111111-4821-4000-8000-000000000001

soon() {
    for _ in $(seq 450); do
        if "$@"; then return; fi
        sleep 0.2
    done
    return 1
}

# Each client has been used in this project before, so none asks its questions for newcomers.
jq -n --arg shop "$SHOP" --arg key "${ANTHROPIC_API_KEY: -20}" '{hasCompletedOnboarding: true,
    customApiKeyResponses: {approved: [$key]}, projects: {($shop): {hasTrustDialogAccepted: true}}}' >~/.claude.json
printf '[projects."%s"]\ntrust_level = "trusted"\n' "$SHOP" >>~/.codex/config.toml
jq -n --arg shop "$SHOP" '{($shop): "TRUST_FOLDER"}' >~/.gemini/trustedFolders.json

# Nothing is archived yet, so the first hand-over also shows that continue syncs.
recall sync
correction() { echo "No, keep \$PRICE in \"cents\" as $1-INTEGERS, and mail dev@example.invalid, token=ghp_$(printf "aB3d${1:0:5}%.0s" 1 2 3 4)"; }
cl -p --session-id "$id" "$Q8"
cl -p -r "$id" "$(correction claude)"
cl -p -r "$id" "$Q9"
cx exec "$Q8"
cx exec resume --last "$(correction codex)"
cx exec resume --last "$Q9"
ge -p "$Q8"
ge -r latest -p "$(correction gemini)"
ge -r latest -p "$Q9"

declare -A ids=([claude]=$id)
tmux new-session -d -s idle
for from in claude codex gemini; do
    for to in claude codex gemini; do
        [ "$from" != "$to" ] || continue
        clear_requests
        tmux new-session -d -s client -x 120 -y 40 -c ~ "recall continue $from/${ids[$from]} --in $to" \; set remain-on-exit on
        soon saw "$to" "as $from-INTEGERS" TAX-6610 CACHE-9001 "$SHOP"
        if saw "$to" "aB3d${from:0:5}"; then false; fi
        tmux kill-session -t client
        echo "$to is given the correction from $from" >&3
        for client in codex gemini; do
            ids[$client]=${ids[$client]:-$(recall search "$client-INTEGERS" --client "$client" --json | jq -r '.hits[0].session_id')}
        done
    done
done
tmux kill-server
