#!/usr/bin/env bash
# Usage: systemd.sh DISTRIBUTION, as a throw-away user with a real "systemd --user".
# Installs with awkward paths, then breaks one thing at a time and runs the doctor's remedy as it is printed.
set -euo pipefail
trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR
[[ $USER == tester ]]

recall=$1/bin/recall
awkward="it's 100%h \$HOME \"q\" & \\t Bücher; @EVERY@"
ln -s . "$HOME/$awkward"
export HOME=$HOME/$awkward LC_ALL=C.UTF-8
root="$HOME/archive $awkward"
chats=$HOME/.claude/projects/-p
mkdir -p "$chats"
echo first >"$chats/a.jsonl"

# Waits for a transcript that only the timer can have archived.
timer_archives() {
    echo "$1" >"$chats/$1.jsonl"
    for _ in $(seq 120); do
        if grep -qs "$1" "$root"/machines/*/raw/claude/projects/-p/"$1".jsonl; then return; fi
        sleep 0.5
    done
    return 1
}

# The doctor must fail this check, and be healthy after that check's remedy.
mends() {
    local report remedy
    if report=$("$recall" doctor); then echo "$report" >&2 && return 1; fi
    remedy=$(grep -A1 -m1 "^FAIL  *$1 " <<<"$report" | sed -n 's/^ *Run: //p')
    [[ $remedy ]]
    bash -c "$remedy" >&2
    "$recall" doctor >&2
    echo "mended $1"
}

"$recall" install --root "$root" --every 10s
timer_archives second
(cd / && "$HOME/.local/bin/recall" status --json) | jq -e --arg root "$root" '.root == $root and .root_source == "pinned"' >&2

# From here on no timer fires in the middle of a step, unless the test runs over midnight.
"$recall" install --every 1d >&2
"$recall" doctor >&2
systemd-analyze --user verify --recursive-errors=no "$HOME"/.config/systemd/user/pibmo-recall.{service,timer} >&2

systemctl --user disable --now pibmo-recall.timer
mends schedule

rm "$HOME/.config/systemd/user/pibmo-recall.service"
mends schedule

sed -i 's|archive |elsewhere |' "$HOME/.config/systemd/user/pibmo-recall.service"
mends schedule_root

sed -i 's/^OnCalendar=.*/OnCalendar=2020-01-01/' "$HOME/.config/systemd/user/pibmo-recall.timer"
systemctl --user daemon-reload
systemctl --user restart pibmo-recall.timer
mends schedule

mkdir "$HOME/.config/systemd/user/pibmo-recall.service.d"
printf '[Service]\nExecStart=\nExecStart=/bin/true\n' >"$HOME/.config/systemd/user/pibmo-recall.service.d/mine.conf"
systemctl --user daemon-reload
mends schedule

rm -r "$HOME/.local/lib/pibmo"
mends program

sed -i -E 's/"20[0-9]{2}-/"2020-/' "$root"/machines/*/heartbeat.json
"$recall" status 2>&1 >/dev/null | grep -q 'recall doctor'
mends heartbeat

sed -i -E '/last_scheduled_success/s/"20[0-9]{2}-/"2020-/' "$root"/machines/*/heartbeat.json
"$recall" sync >&2
mends scheduled_runs

chmod 0 "$chats"
if systemctl --user start pibmo-recall.service; then exit 1; fi
mends source.claude

rm -r "$root"
if systemctl --user start pibmo-recall.service; then exit 1; fi
[[ ! -e $root ]]
mends root

"$recall" install --every 10s >&2
timer_archives third
# A switch to a scheduler that fails leaves the timer in place.
mkdir "$HOME/failing"
printf '#!/bin/sh\necho no crontab for tester >&2; exit 1\n' >"$HOME/failing/crontab"
chmod +x "$HOME/failing/crontab"
if PATH=$HOME/failing:$PATH "$recall" install --scheduler cron --every 1h >&2; then exit 1; fi
systemctl --user is-active pibmo-recall.timer >&2

: >"$HOME/.config/pibmo/recall-install.json"
"$HOME/.local/bin/recall" uninstall
[[ -z $(systemctl --user list-unit-files --no-legend 'pibmo-*' || true) ]]
if find "$HOME/.local" "$HOME/.config" ! -type d | grep . >&2; then exit 1; fi
grep -q third "$root"/machines/*/raw/claude/projects/-p/third.jsonl
echo 'uninstalled, and the archive stays'
