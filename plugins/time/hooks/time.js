// Draws the time above each message. bin/sent-time reads it from the transcript.

const labels = new Map()
const misses = new Map() // A message is drawn before it is in the transcript, and a queued one may never be.
const wanted = new Set()
const PATIENCE = 8
let expires = Infinity
let busy = false
let failures = 0
let nextTry = 0

export function register(on) {
  on("session.start", ($, e, next) => {
    // A call made for a drawing is dropped with that drawing, so the work is done on a timer.
    if (e.isInteractive) $.clock.every(100, () => lookUp($))
    return next(e)
  })

  on("ui.render", { component: "UserMessage" }, async ($, e, next) => {
    const label = labels.get(e.requestId)
    if (label === undefined && e.requestId !== "placeholder" && !misses.has(e.requestId)) {
      wanted.add(e.requestId)
      if (!failures) nextTry = 0
    }
    if (!label) return next(e)
    // The client's row starts with a blank line, which the label takes over.
    const time = { type: "Text", props: { color: "merged" }, children: [label] }
    const above = { type: "Box", props: { marginTop: 1, marginBottom: -1 }, children: [time] }
    return { type: "Box", props: { flexDirection: "column" }, children: [above, await next(e)] }
  })
}

async function lookUp($) {
  if (Date.now() >= expires) {
    expires = Infinity
    for (const id of labels.keys()) wanted.add(id)
  }
  if (busy || !wanted.size || Date.now() < nextTry) return
  busy = true
  const ids = [...new Set([...wanted, ...misses.keys()])] // A forked session has no transcript until its first prompt.
  const reply = await ask($, ids).catch(() => ({}))
  if (reply.systemMessage) $.ui.log(reply.systemMessage)
  failures = reply.labels ? 0 : failures + 1 // No labels: the runtime may still be being built.
  if (reply.labels) {
    for (const id of ids) {
      if (id in reply.labels) {
        labels.set(id, reply.labels[id])
        misses.delete(id)
      } else misses.set(id, (misses.get(id) ?? 0) + 1)
      if (!misses.has(id) || misses.get(id) >= PATIENCE) wanted.delete(id)
    }
    expires = reply.expires
    if (ids.some(id => id in reply.labels)) $.ui.invalidate("ui.render")
  }
  const tries = failures ? failures + 2 : Math.min(...[...wanted].map(id => misses.get(id) ?? 0))
  nextTry = Date.now() + Math.min(100 * 2 ** tries, 30000)
  busy = false
}

async function ask($, ids) {
  const stdin = JSON.stringify({ session_id: await $.session.id(), ids })
  return JSON.parse((await $.process.run([`${$.plugin.root}/launch`, "sent-time"], { stdin, cwd: "/" })).stdout)
}
