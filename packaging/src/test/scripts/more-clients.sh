# shellcheck shell=bash
# Runs inside ../shared/tools/real-clients/box, with the distribution at /opt/extra. Takes pi, qwen or copilot.
# Prints a line for each promise that the real client has confirmed, and stops at the first that it does not.
[ -n "${IN_BOX-}" ] || { echo 'more-clients.sh runs only through box' >&2 && exit 2; }
PATH=/opt/extra/bin:$PATH
client=$1
# Spares the setup of Cline, which is slow and of no use here.
cn() { :; }
setup_more || exit
exec 3>&1 >>/srv/log 2>&1
set -eE
trap 'echo "failed at line $LINENO: $BASH_COMMAND" >&3; tail -n 40 /srv/log >&3' ERR
root=~/.local/share/pibmo/recall
id=11111111-4821-4000-8000-000000000001

case $client in
    pi) run=(pa -p) settings=~/.pi/agent store=(sessions) ;;
    qwen) run=(qw -y) settings=~/.qwen store=(projects) ;;
    copilot) run=(co -p) settings=~/.copilot store=(session-state session-store.db{,-wal,-shm}) ;;
esac
# say PROMPT OPTION...
say() { "${run[@]}" "$@"; }

mkdir -p "$settings"
recall sync --index
recall remember 'Cache in VALKEY-22'
cp -r "$settings" /tmp/before
recall connect "$client" --brief
recall disconnect
diff -r /tmp/before "$settings"
echo 'disconnect gives back the settings' >&3

recall connect "$client" --brief
say "$Q8" --session-id "$id"
saw "$client" TAX-6610 VALKEY-22 recall_search 'Look up earlier conversations'
echo 'the model is given the context, the tools and the skill' >&3
answered() { grep -rqs 'Books use the reduced' "$root/machines"/*/raw/"$client"; }
for _ in $(seq 150); do
    if answered; then break; fi
    sleep 0.2
done
answered
echo 'the hook has the conversation archived' >&3

recall disconnect
recall sync
if grep -rl DUMMY "$root"/machines; then false; fi
echo 'no credential is archived' >&3

(cd "$settings" && rm -rf "${store[@]}")
line=$(recall restore "$id" --json | jq -r '.. | .resume? // empty')
read -ra resume <<<"${line##*&& "$client" }"
clear_requests
say "$Q13" "${resume[@]}"
saw "$client" TAX-6610 BACK-8080
recall sync
test "$(recall show "$id" --prompts | grep -c '^ *\(TAX-6610\|BACK-8080\)')" = 2
echo 'a restored conversation resumes, and has each turn once' >&3
