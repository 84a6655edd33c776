# shellcheck shell=bash
# Runs inside ../shared/tools/real-clients/box, with the distribution at /opt/extra.
# Prints a line for each promise that the real opencode has confirmed, and stops at the first that it does not.
[ -n "${IN_BOX-}" ] || { echo 'opencode.sh runs only through box' >&2 && exit 2; }
PATH=/opt/extra/bin:$PATH
setup_more || exit
exec 3>&1 >>/srv/log 2>&1
set -eE
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&3; tail -n 40 /srv/log >&3' ERR
root=~/.local/share/pibmo/recall

recall sync --index
recall remember 'Cache in VALKEY-22'
cp ~/.config/opencode/opencode.json /tmp/before
recall connect opencode --brief
id=$(oc run --format json "$Q3" | jq -rs '.[0].sessionID')
saw opencode INV-2290 VALKEY-22 recall_search 'Look up earlier conversations'
echo 'the model is given the context, the tools and the skill' >&3
for _ in $(seq 150); do
    if grep -rqs DEADLOCK_RISK_LOW "$root"/machines/*/raw/opencode; then break; fi
    sleep 0.2
done
grep -rq DEADLOCK_RISK_LOW "$root"/machines/*/raw/opencode
echo 'the plugin has the conversation archived' >&3

recall disconnect
jq -e --slurpfile before /tmp/before 'del(."$schema") == $before[0]' ~/.config/opencode/opencode.json
test ! -e ~/.config/opencode/plugins/recall.js
recall sync
if grep -rl DUMMY "$root"/machines; then false; fi
echo 'no credential is archived' >&3

rm ~/.local/share/opencode/opencode.db*
recall sync
recall list --deleted | grep -F "${id: -8}"
(cd ~ && recall restore "${id: -8}")
python3 - "$SHOP" <<'END'
import os, sqlite3, sys
db = sqlite3.connect(os.path.expanduser("~/.local/share/opencode/opencode.db"))
assert db.execute("SELECT count(*), count(parent_id) FROM session WHERE directory = ?", [sys.argv[1]]).fetchone() == (2, 1)
END
echo 'it is imported in its own folder, with its subagent' >&3
clear_requests
oc run -s "$id" "$Q13"
saw opencode INV-2290 BACK-8080
recall sync
test "$(recall show "$id" --prompts | grep -c INV-2290)" = 1
echo 'a restored conversation resumes, and has each turn once' >&3
