"""Fills an empty folder with made-up conversations, for the manual's examples and the page's tests."""

import json
import random
import sys
import uuid
from datetime import datetime, timedelta, timezone
from pathlib import Path

HOME = Path(sys.argv[1])
NOW = datetime.now(timezone.utc)
CHECKOUT = "0f3a91c2-5d1e-4b7a-9c44-2e8f6a1b3d70"
CHORES = [
    ("Add retries to the payment webhook", "The webhook now retries three times, with a growing pause."),
    ("Why is the nightly import so slow?", "It opened a transaction for each row. It now commits every 500."),
    ("Upgrade the date library and fix what breaks", "Two calls relied on local time. Both now name their zone."),
    ("Write tests for the invoice export", "There are nine tests now, and one found a missing header."),
    ("Should we drop the redis cache?", "Yes: the query takes 4 ms without it, and it served stale totals."),
    ("Make the settings page work on a phone", "The two columns now stack below 600 pixels."),
    ("The checkout total flickers when a coupon is removed", "Two requests raced. The older reply is now ignored."),
]


class Chat:
    def __init__(self, session, project, start):
        self.session, self.cwd, self.time, self.rows = session, str(HOME / project), start, []
        self.folder = HOME / ".claude/projects" / "".join(c if c.isalnum() else "-" for c in self.cwd)

    def stamp(self):
        self.time += timedelta(seconds=20)
        return self.time.strftime("%Y-%m-%dT%H:%M:%S.000Z")

    def add(self, kind, content, **more):
        row = {"type": kind, "sessionId": self.session, "cwd": self.cwd, "gitBranch": "main", "timestamp": self.stamp()}
        self.rows.append(row | {"message": {"role": kind, "content": content}} | more)

    def run(self, tool, arguments, output, failed=False, **more):
        call = f"call{self.time.timestamp():.0f}"
        self.add("assistant", [{"type": "tool_use", "id": call, "name": tool, "input": arguments}], **more)
        self.add("user", [{"type": "tool_result", "tool_use_id": call, "content": output, "is_error": failed}], **more)

    def save(self, path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps(row) + "\n" for row in self.rows))
        self.rows = []


def checkout():
    chat = Chat(CHECKOUT, "code/shop", NOW - timedelta(hours=3))
    cart = chat.cwd + "/src/cart.js"
    chat.add("user", "Checkout fails with ERR_TOTAL_MISMATCH_4821 when there is a coupon. Find out why.")
    chat.add("assistant", "I'll reproduce it first, then see where the totals part.")
    chat.run("Bash", {"command": "npm test -- cart"}, "FAIL cart.test.js\n  expected 17.99, got 17.98", failed=True)
    chat.run("Read", {"file_path": cart}, "export function total(items, coupon) {\n  …\n}")
    chat.run("Bash", {"command": "cat .env.test"}, "DB_HOST=localhost\nDB_PASSWORD=hunter2")
    main, chat.rows = chat.rows, []
    agent = {"isSidechain": True, "agentId": "a1"}
    chat.add("user", "List every caller of roundToCents.", **agent)
    chat.run("Grep", {"pattern": "roundToCents"}, "src/cart.js:14\nsrc/invoice.js:31", **agent)
    chat.add("assistant", "Only the cart and the invoice call it.", **agent)
    chat.save(chat.folder / CHECKOUT / "subagents/agent-a1.jsonl")
    chat.rows = main
    chat.add("assistant", "The cart rounds **each line**, and the payment provider rounds only the sum.\n\n"
             "| Rounded | Total |\n| --- | --- |\n| Each line | 17.98 |\n| Once | 17.99 |")
    before = "  const lines = items.map((item) => roundToCents(item.price * rate));\n  return sum(lines);\n}"
    after = "  const lines = items.map((item) => item.price * rate);\n  return roundToCents(sum(lines));\n}"
    chat.run("Edit", {"file_path": cart, "old_string": before, "new_string": after}, "The file has been updated.")
    chat.add("user", "This session is being continued. Summary: the cart now rounds once.", isCompactSummary=True)
    chat.add("user", "Good. Add a test so that it stays fixed.")
    chat.add("assistant", "This one fails without the change to `total`:\n\n```js\n// Ten percent off three items\n"
             "test('rounds once', () => {\n  const items = [6.66, 6.66, 6.67].map(item);\n"
             "  expect(total(items, coupon(10))).toBe(17.99);\n});\n```")
    chat.rows.insert(0, {"type": "ai-title", "sessionId": CHECKOUT, "aiTitle": "Checkout is a cent off with a coupon"})
    chat.save(chat.folder / f"{CHECKOUT}.jsonl")


def chore(chance, days_ago):
    session = str(uuid.UUID(int=chance.getrandbits(128), version=4))
    project = chance.choices(["code/shop", "code/billing", "code/site", "notes", "code/importer"], [8, 5, 3, 2, 1])[0]
    chat = Chat(session, project, NOW - timedelta(days=days_ago, hours=4, minutes=chance.randrange(200)))
    prompt, reply = chance.choice(CHORES)
    client = chance.choices(["claude", "codex", "gemini"], [6, 3, 1])[0]
    if client == "claude":
        chat.add("user", prompt)
        chat.add("assistant", reply)
        chat.save(chat.folder / f"{session}.jsonl")
    elif client == "codex":
        payloads = [("session_meta", {"id": session, "cwd": chat.cwd}),
                    ("event_msg", {"type": "user_message", "message": prompt}),
                    ("event_msg", {"type": "agent_message", "message": reply})]
        chat.rows = [{"timestamp": chat.stamp(), "type": kind, "payload": payload} for kind, payload in payloads]
        chat.save(HOME / chat.time.strftime(f".codex/sessions/%Y/%m/%d/rollout-%Y-%m-%dT%H-%M-%S-{session}.jsonl"))
    else:
        folder = HOME / ".gemini/tmp" / Path(project).name
        chat.rows = [{"sessionId": session, "startTime": chat.stamp()},
                     {"id": "1", "type": "user", "timestamp": chat.stamp(), "content": prompt},
                     {"id": "2", "type": "gemini", "timestamp": chat.stamp(), "content": reply}]
        chat.save(folder / chat.time.strftime(f"chats/session-%Y-%m-%dT%H-%M-{session[:8]}.jsonl"))
        (folder / ".project_root").write_text(chat.cwd)
    Path(chat.cwd).mkdir(parents=True, exist_ok=True)


if any((HOME / name).exists() for name in (".claude", ".codex", ".gemini")):
    sys.exit(f"{HOME} already has a client's folder. Name an empty one.")
checkout()
(HOME / ".claude/CLAUDE.md").write_text("Run the tests before each commit.\n")
seeded = random.Random(1)
for day in range(90):
    for _ in range(seeded.randrange(2 if day % 7 > 4 else 8)):
        chore(seeded, day)
