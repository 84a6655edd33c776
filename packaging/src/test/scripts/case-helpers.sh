# shellcheck shell=bash
# What the lines of compatibility/commands.txt use beside Recall.

export root=~/.local/share/pibmo/recall
export shared=~/../../shared
export chat=~/.claude/projects/-home-dev-code-shop/11111111-4821-4000-8000-000000000001.jsonl

# Runs a command while another process holds the archive's lock.
while_locked() {
    python3 -c '
import fcntl, subprocess, sys
with open(sys.argv[1], "a") as lock:
    fcntl.lockf(lock, fcntl.LOCK_EX)
    sys.exit(subprocess.call(sys.argv[2:]))' "$root/sync.lock" "$@"
}

# Runs a server until it has printed a JSON document, and passes that on.
until_it_answers() {
    "$@" >answer &
    for _ in $(seq 600); do
        if jq -se 'length == 1' answer >/dev/null 2>&1 || ! kill -0 $! 2>/dev/null; then break; fi
        sleep 0.1
    done
    kill $!
    wait $! || true
    cat answer
}

# Overwrites the first byte of a file.
damage() {
    printf '#' | dd of="$1" conv=notrunc status=none
}
