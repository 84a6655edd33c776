"""For clients.sh: asks Codex's app server for what a user would do in its terminal UI."""
import itertools
import json
import os
import subprocess
import sys

if not os.environ.get("IN_BOX"):
    sys.exit("codex-server.py runs only through box")

server = subprocess.Popen(["codex", "app-server"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
numbers = itertools.count(1)


def ask(method, **params):
    number = next(numbers)
    print(json.dumps({"id": number, "method": method, "params": params}), file=server.stdin, flush=True)
    reply = next(message for message in map(json.loads, server.stdout) if message.get("id") == number)
    if "error" in reply:
        sys.exit(f"{method}: {reply['error']}")
    return reply["result"]


def hooks():
    return ask("hooks/list", cwds=[os.getcwd()])["data"][0]["hooks"]


def set_states(states):
    ask("config/batchWrite", edits=[{"keyPath": "hooks.state", "mergeStrategy": "upsert", "value": states}])


ask("initialize", clientInfo={"name": "recall-test", "version": "1"})
if sys.argv[1] == "rewind":
    ask("thread/resume", threadId=sys.argv[2])
    last = ask("thread/turns/list", threadId=sys.argv[2], sortDirection="desc")["data"][0]
    ask("thread/revert", threadId=sys.argv[2], beforeTurnId=last["id"])
elif sys.argv[1] == "approve":
    set_states({hook["key"]: {"trusted_hash": hook["currentHash"], "enabled": True} for hook in hooks()})
elif sys.argv[1] == "disable":
    set_states({hook["key"]: {"enabled": False} for hook in hooks() if hook["eventName"] == sys.argv[2]})
elif sys.argv[1] == "capture":
    thread = ask("thread/start", ephemeral=True)["thread"]["id"]
    call = {"threadId": thread, "server": "recall", "tool": "recall_capture", "arguments": json.loads(sys.argv[2])}
    print(json.loads(ask("mcpServer/tool/call", **call)["content"][0]["text"])["ref"])
elif sys.argv[1] == "running":
    print(sum(hook["enabled"] and hook["trustStatus"] == "trusted" for hook in hooks()))
else:
    print(json.dumps(ask("mcpServerStatus/list")))
server.stdin.close()
server.wait(30)
