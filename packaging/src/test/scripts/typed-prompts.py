"""Prints what the user typed in each conversation of a home, as JSON. It shares no code with Recall's readers."""

import json
import re
import sys
from pathlib import Path

SETTINGS = ("/copy", "/effort", "/exit", "/login", "/model")


def records(file):
    decoder = json.JSONDecoder()
    for line in file.read_text().split("\n"):
        while line := line.strip():
            try:
                record, end = decoder.raw_decode(line)
            except ValueError:
                break
            yield record
            line = line[end:]


def text_of(content):
    return content if isinstance(content, str) else "\n".join(block.get("text", "") for block in content)


def as_typed(text):
    """Empty for what the client wrote."""
    text = text.strip()
    if text.startswith("<command-"):
        text = " ".join(re.findall(r"<command-(?:name|args)>(.*?)</command-", text, re.S)).strip()
    elif text.startswith("<bash-input>"):
        text = "!" + re.sub(r"</?bash-input>", "", text)
    return "" if text.startswith(("<", "[Request interrupted", *SETTINGS)) else text


def inside_results(row):
    """Feedback on a refused call, and answers that were not among the options."""
    content = row["message"]["content"]
    for block in content if isinstance(content, list) else []:
        if block.get("is_error") and "the user said:\n" in text_of(block["content"]):
            yield text_of(block["content"]).split("the user said:\n")[1].split("\n\nNote:")[0]
    result = row.get("toolUseResult")
    if isinstance(result, dict) and "answers" in result:
        labels = {option["label"] for question in result["questions"] for option in question["options"]}
        yield from (text for text in result["answers"].values() if text not in labels and set(text.split(", ")) - labels)


def of_claude(file):
    queue, seen = [], set()
    for row in records(file):
        if row.get("uuid") in seen or row.get("isSidechain") or row.get("isMeta") or row.get("isCompactSummary"):
            continue
        seen.add(row.get("uuid", ""))
        if row.get("operation") == "enqueue":
            queue.append(as_typed(text_of(row.get("content", ""))))
            yield queue[-1]
            continue
        if row["type"] == "user":
            yield from inside_results(row)
            text = as_typed(text_of(row["message"]["content"]))
        else:
            text = as_typed(text_of(row.get("attachment", {}).get("prompt", "")))
        if text in queue:
            queue.remove(text)
        else:
            yield text


def of_codex(file):
    events = [row["payload"] for row in records(file)]
    if "subagent" in events[0]["source"]:
        return
    for event in events:
        if event.get("type") == "user_message":
            yield event["message"].split("## My request for Codex:")[-1]
        elif event.get("type") == "entered_review_mode":
            yield "/review " + event["user_facing_hint"]


home = Path(sys.argv[1])
typed = {file.stem: of_claude(file) for file in home.glob(".claude/projects/*/*.jsonl")}
typed |= {file.stem[-36:]: of_codex(file) for file in home.glob(".codex/**/rollout-*.jsonl")}
typed = {session: [text for text in texts if text] for session, texts in typed.items()}
json.dump({session: texts for session, texts in typed.items() if texts}, sys.stdout)
