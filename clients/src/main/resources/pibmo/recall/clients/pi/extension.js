// Written by recall connect, and removed by recall disconnect.
// Has Recall keep a conversation when it is left or compacted, and gives the model what Recall's start hook answers.
import { execFile } from "node:child_process"

const [program, ...words] = ["recall"]

// A hook that fails or hangs must never stop the client.
const hook = (name, { cwd, sessionManager }, source) =>
  new Promise((done) => {
    const event = {
      hook_event_name: name,
      session_id: sessionManager.getSessionId(),
      transcript_path: sessionManager.getSessionFile(),
      cwd,
      source,
    }
    const child = execFile(program, words, { timeout: 10_000 }, (error, reply) => {
      try {
        done(JSON.parse(reply))
      } catch {
        done({})
      }
    })
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })

export default function (pi) {
  // It is fetched while the user types, and goes with the next prompt.
  let greeting

  pi.on("session_start", (event, context) => {
    const resumed = context.sessionManager.getEntries().some((entry) => entry.type === "message")
    greeting = hook("SessionStart", context, resumed ? "resume" : "startup")
  })
  pi.on("session_compact", async (event, context) => {
    await hook("PreCompact", context)
    greeting = hook("SessionStart", context, "compact")
  })
  pi.on("before_agent_start", async (event, context) => {
    const reply = (await greeting) ?? {}
    greeting = undefined
    if (reply.systemMessage) context.ui.notify(reply.systemMessage, "warning")
    const content = reply.hookSpecificOutput?.additionalContext
    if (content) return { message: { customType: "recall", content, display: false } }
  })
  pi.on("session_shutdown", async (event, context) => {
    await hook("SessionEnd", context)
  })
}
