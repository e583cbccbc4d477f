// Written by `myc wire`, and removed by `myc unwire`. It serves versions 1 and 2 of opencode.
import { execFile } from "node:child_process"

// Resolves to what the hook prints, or to nothing on a machine without myc.
function hook(event, cwd, payload) {
  return new Promise((resolve) => {
    const options = { cwd, timeout: 60000 }
    const child = execFile("myc", ["hook", event, "--agent", "opencode"], options, (_, out) => resolve(out ?? ""))
    child.stdin?.on("error", () => {})
    child.stdin?.end(JSON.stringify({ cwd, ...payload }))
  })
}

// System text lasts for one request, so each session's is kept and given again.
const contexts = new Map()

function context(cwd, session) {
  if (!contexts.has(session)) contexts.set(session, hook("session-start", cwd, { session_id: session }))
  return contexts.get(session)
}

async function save(cwd, session, messages) {
  await hook("pre-compact", cwd, { session_id: session, messages: messages ?? [] })
  contexts.delete(session)
}

export default {
  id: "myc",
  async server({ client, directory }) {
    return {
      "experimental.session.compacting": async ({ sessionID }) => {
        const answer = await client.session.messages({ path: { id: sessionID } }).catch(() => null)
        if (answer) await save(directory, sessionID, answer.data)
      },
      event: async ({ event }) => {
        if (event.type !== "session.idle") return
        const { sessionID } = event.properties
        const answer = await client.session.messages({ path: { id: sessionID } }).catch(() => null)
        if (answer?.data) await hook("stop", directory, { session_id: sessionID, messages: answer.data })
      },
      "experimental.chat.system.transform": async ({ sessionID }, output) => {
        const text = await context(directory, sessionID)
        if (text) output.system.push(text)
      },
      "tool.execute.after": async ({ tool, sessionID, args }, output) => {
        if (!/read|edit|write|patch/.test(tool)) return
        const text = await hook("file", directory, { session_id: sessionID, tool_name: tool, tool_input: args })
        if (text) output.output += `\n\n${text}`
      },
    }
  },
  async setup(host) {
    const directory = host.location?.directory ?? process.cwd()
    await host.session.hook("compaction", (event) => save(directory, event.sessionID, event.messages))
    await host.session.hook("context", async (event) => {
      const text = await context(directory, event.sessionID)
      if (text) event.system.push({ type: "text", text })
    })
  },
}
