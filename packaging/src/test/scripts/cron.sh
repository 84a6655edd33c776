#!/bin/bash
# As root, with SANDBOX, DISTRIBUTION and CRON (an unpacked cron package) set.
# Installs with awkward paths under a real cron that has only a throw-away table, and waits for it to fire.
# shellcheck source=/dev/null
. "$SANDBOX"
set -euo pipefail
trap 'echo "line $LINENO failed: $BASH_COMMAND" >&2' ERR

# From here on /etc and the spool are private copies.
mkdir etc-changes etc-work
mount -t overlay overlay -o "lowerdir=/etc,upperdir=$HOME/etc-changes,workdir=$HOME/etc-work" /etc
[[ $(findmnt -no FSTYPE --mountpoint /etc | tail -1) == overlay ]]
rm -rf /etc/crontab /etc/cron.d
cp "$CRON/etc/pam.d/cron" /etc/pam.d/cron
echo "root:x:0:0::$HOME:/bin/sh" >/etc/passwd
for private in /run /var/spool; do mount -t tmpfs none "$private"; done
mkdir -p /var/spool/cron/crontabs

awkward="it's 100% \$HOME \"q\" & \\\\ \\% \`x\` Bücher"
export PATH=$CRON/usr/bin:$PATH HOME=$HOME/$awkward LC_ALL=C.UTF-8
root="$HOME/archive $awkward"
mkdir -p "$HOME/.claude/projects/-p"
theirs=$'# my own\n5 4 * * * echo 100\\%'
crontab - <<<"$theirs"

"$DISTRIBUTION/bin/recall" install --root "$root" --every 1m
echo 'seen only by cron' >"$HOME/.claude/projects/-p/a.jsonl"
"$CRON/usr/sbin/cron" -f &
for _ in $(seq 130); do
    if grep -qs '"last_scheduled_success": "' "$root"/machines/*/heartbeat.json; then break; fi
    sleep 1
done
cat "$root"/machines/*/raw/claude/projects/-p/a.jsonl
"$HOME/.local/bin/recall" doctor --verbose
"$HOME/.local/bin/recall" uninstall
[[ $(crontab -l) == "$theirs" ]]
echo 'the table is as it was'
