#!/usr/bin/env bash
# Scenarios for RealDestinationsIT. They run in a scratch folder, in namespaces of their own.
set -euo pipefail
trap 'echo "failed at line $LINENO: $BASH_COMMAND"' ERR
set -o errtrace

on() { HOME=$PWD/$1 recall "${@:2}"; }
exits() { local code=0; "${@:2}" || code=$?; [[ $code == "$1" ]]; }
chat() { echo "$1/.claude/projects/-home-dev-shop/$2.jsonl"; }

wait_until() {
    for _ in $(seq 3000); do "$@" && return; sleep 0.01; done
    return 1
}

furnish() {
    mkdir -p "$1"/.claude/{projects/-home-dev-shop,Dir,dir}
    for number in 1 2 3 4; do seq $((number * 20000)) | sed "s/^/$1 /" >"$(chat "$1" $number)"; done
    for name in Twin.md twin.md a:b.md 'what?.md' dot. aux.txt Dir/x.md dir/y.md café.md; do
        echo "$1 $name" >"$1/.claude/$name"
    done
    : >"$1/.claude/empty"
}

mount_destination() {
    mkdir -p back mnt
    case $1 in
    folder) return ;;
    rclone) rclone mount --config /dev/null back mnt 2>rclone.log & ;;
    rclone-cached) rclone mount --config /dev/null --vfs-cache-mode writes --cache-dir cache back mnt 2>rclone.log & ;;
    fat) truncate -s 300M image && mkfs.vfat -F 32 image && fusefat -s -o rw+ image mnt ;;
    exfat)
        truncate -s 100M image && mkfs.exfat image && loop=$(losetup --find --show image)
        mount.exfat-fuse "$loop" mnt && losetup -d "$loop"
        ;;
    ntfs) truncate -s 100M image && mkntfs -FQq image && lowntfs-3g -o windows_names,ignore_case image mnt ;;
    esac >/dev/null
    wait_until mountpoint -q mnt
}

all_at_once() {
    local runs=()
    for machine in a b c; do
        on $machine sync --machine $machine --consolidate mnt/recall &
        runs+=($!)
    done
    for run in "${runs[@]}"; do wait "$run"; done
}

is_uploaded() { ! grep -rqs '"Dirty": true' cache/vfsMeta; }

three_machines() {
    mount_destination "$1"
    for machine in a b c; do furnish $machine; done
    all_at_once
    for machine in a b c; do
        echo more | tee -a "$(chat $machine 1)" $machine/.claude/{Twin,twin,a:b}.md
        echo rewritten >"$(chat $machine 2)"
    done
    all_at_once
    on a sync --consolidate mnt/recall --json | jq -e '.consolidation | .sent == 0 and .warnings == []'

    # A file that waits in rclone's cache has a new mtime at each look, which makes rclone refuse to copy it.
    [[ $1 != rclone-cached ]] || wait_until is_uploaded
    rclone copy --config /dev/null mnt/recall far
    on nobody verify --root far --json | jq -e '.ok and .files == 45 and .problems == []'
    on a doctor --replica far --json | jq -e '(.machines | length) == 3 and .replicas[0].behind_changes == 0'

    chats=raw/claude/projects/-home-dev-shop
    printf X | dd of=far/machines/a/$chats/1.jsonl bs=1 seek=999 conv=notrunc status=none
    rm far/machines/b/$chats/3.jsonl
    truncate -s 1000 far/machines/c/$chats/4.jsonl
    exits 1 on a verify --root far --json >found
    jq -e '[.problems[] | select(.good_copy).problem] == ["damaged", "damaged", "missing"]' found
    on a verify --root far --repair
    on nobody verify --root far --json | jq -e '.problems == []'

    rm mnt/recall/machines/a/$chats/3.jsonl
    on a verify --root mnt/recall --repair --json | jq -e '.ok and (.repaired | length) == 1'
}

is_sending() { [[ $(find back/machines/a/staging-* -size +1000k 2>/dev/null) ]]; }

interrupted() {
    mkdir back mnt
    bindfs -f --write-rate=20M back mnt &
    daemon=$!
    wait_until mountpoint -q mnt
    furnish a
    on a sync --machine a --consolidate mnt
    head -c 60M /dev/urandom >"$(chat a large)"

    on a sync --consolidate mnt &
    run=$!
    wait_until is_sending
    kill "-$1" "$daemon"
    exits 3 wait "$run"

    echo meanwhile >>"$(chat a 1)"
    on a sync --wait 0 --json | jq -e '.appended == 1 and .copied == 0'
    on a verify
    on a status --json | jq -e '.heartbeat.outcome == "ok"'

    kill -KILL "$daemon" 2>/dev/null || true
    exits 3 on a sync --consolidate mnt
    umount -l mnt
    exits 3 on a sync --consolidate mnt
    [[ -z $(ls -A mnt) ]]
    bindfs back mnt
    on a sync --consolidate mnt
    diff -r a/.local/share/pibmo/recall/machines back/machines
}

full_and_read_only() {
    mkdir mnt && mount -t tmpfs -o size=1m none mnt
    furnish a
    exits 3 on a sync --machine a --consolidate mnt
    mount -o remount,ro,size=20m mnt
    exits 3 on a sync --consolidate mnt
    mount -o remount,rw mnt
    on a sync --consolidate mnt
    diff -r a/.local/share/pibmo/recall/machines mnt/machines
}

# Works on a private copy of /etc, since a container may have no machine-id to mount over.
become() {
    [[ -d etc ]] || { cp -a /etc etc && rm -f etc/machine-id && mount --bind etc /etc; }
    printf '%032x\n' "$1" >etc/machine-id
}

cloned_system() {
    furnish a
    become 1
    on a sync --machine a --consolidate shared
    become 2
    exits 1 on a sync --consolidate shared
    exits 1 on a doctor
    on a machine rename clone
    on a sync --consolidate shared
    [[ $(ls shared/machines) == $'a\nclone' ]]
}

"$@"
