// Written by recall connect, and removed by recall disconnect.
// Has Recall keep a conversation whenever it comes to rest, and gives the model what Recall's start hook answers.
import { execFile } from "node:child_process"
import { readdirSync } from "node:fs"
import { homedir } from "node:os"
import { join, resolve } from "node:path"

const client = "@CLIENT@"
const [program, ...words] = ["recall"]

// A hook that fails or hangs must never stop the client.
const hook = (event) =>
  new Promise((done) => {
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

// Each release channel has a database of its own.
function databases() {
  const folder = join(process.env.XDG_DATA_HOME || join(homedir(), ".local/share"), client)
  const named = process.env[`${client.toUpperCase()}_DB`]
  const names = named ? [named] : readdirSync(folder).filter((name) => name.endsWith(".db"))
  return names.map((name) => resolve(folder, name))
}

export const Recall = async ({ directory }) => {
  const contexts = new Map()
  const keep = () => Promise.all(databases().map((path) => hook({ hook_event_name: "Stop", transcript_path: path })))
  const start = (id, source) => hook({ hook_event_name: "SessionStart", session_id: id, cwd: directory, source })
  return {
    event: async ({ event }) => {
      if (event.type === "session.idle") await keep()
      if (event.type === "session.compacted") {
        const id = event.properties.sessionID
        contexts.set(id, keep().then(() => start(id, "compact")))
      }
    },
    // The same text goes with every request of a conversation, so that the provider's cache stays valid.
    "experimental.chat.system.transform": async ({ sessionID }, output) => {
      if (!sessionID || !words.includes("--brief")) return
      if (!contexts.has(sessionID)) contexts.set(sessionID, start(sessionID, "startup"))
      const text = (await contexts.get(sessionID)).hookSpecificOutput?.additionalContext
      if (text) output.system.push(text)
    },
  }
}
