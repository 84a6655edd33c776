# shellcheck shell=bash
# Runs inside ../shared/tools/real-clients/box, with the distribution at /opt/extra.
# Prints a line for each promise that the real Cline has confirmed, and stops at the first that it does not.
[ -n "${IN_BOX-}" ] || { echo 'cline.sh runs only through box' >&2 && exit 2; }
PATH=/opt/extra/bin:$PATH
setup_more || exit
exec 3>&1 >>/srv/log 2>&1
set -eE
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&3; tmux capture-pane -p >>/srv/log; tail -n 60 /srv/log >&3' ERR
root=~/.local/share/pibmo/recall
data=~/.cline/data

soon() {
    for _ in $(seq 450); do
        if "$@"; then return; fi
        sleep 0.2
    done
    return 1
}
shows() { tmux capture-pane -p | grep -qF -- "$1"; }

recall sync
recall connect cline
cn "$Q8"
saw cline TAX-6610 recall_search
echo 'the model is given the tools' >&3

recall disconnect
id=$(basename "$data"/sessions/*_*)
grep -q DUMMY "$data/sessions/$id/$id.json"
recall sync
if grep -rl DUMMY "$root"/machines; then false; fi
echo 'no credential is archived' >&3

rm -r "$data"/sessions "$data"/db
line=$(cd ~ && recall restore "${id: -8}" | grep -F "cd $SHOP && cline --id $id")
clear_requests
# It resumes only in its terminal UI.
tmux new-session -d -x 120 -y 40 "$line"
soon shows 'reduced 7 %'
tmux send-keys -l "$Q13"
soon shows BACK-8080
tmux send-keys Enter
soon saw cline TAX-6610 'reduced 7 %' BACK-8080
soon grep -q BACK-8080 "$data/sessions/$id/$id.messages.json"
recall sync
test "$(recall show "$id" --prompts | tail -n +2 | grep -cE 'TAX-6610|BACK-8080')" = 2
if grep -rl DUMMY "$root"/machines; then false; fi
echo 'a restored conversation resumes, and has each turn once' >&3
