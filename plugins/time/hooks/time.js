// Draws the time above each message. bin/sent-time reads it from the transcript.

const labels = new Map()
const misses = new Map() // How often each message without a label was looked up. A queued one may never get any.
const PATIENCE = 8 // A message is drawn before it is in the transcript.
let expires = Infinity
let rouse = () => {}

export function register(on) {
  on("session.start", ($, e, next) => {
    // A call made for a drawing is dropped with that drawing, so the work is done here.
    if (e.isInteractive) void keepLabels($)
    return next(e)
  })

  on("ui.render", { component: "UserMessage" }, async ($, e, next) => {
    const label = labels.get(e.requestId)
    if (label === undefined && e.requestId !== "placeholder" && !misses.has(e.requestId)) {
      misses.set(e.requestId, 0)
      rouse()
    }
    if (!label) return next(e)
    // The client's row starts with a blank line, which the label takes over.
    const time = { type: "Text", props: { color: "merged" }, children: [label] }
    const above = { type: "Box", props: { marginTop: 1, marginBottom: -1 }, children: [time] }
    return { type: "Box", props: { flexDirection: "column" }, children: [above, await next(e)] }
  })
}

async function keepLabels($) {
  for (let failures = 0; ; ) {
    const tries = Math.min(PATIENCE, ...misses.values())
    const isIdle = tries === PATIENCE && Date.now() < expires
    await pause($, isIdle ? 30000 : Math.min(100 * 2 ** (failures ? failures + 2 : tries), 30000))
    if (!isIdle) failures = (await lookUp($).catch(() => false)) ? 0 : failures + 1
  }
}

function pause($, milliseconds) {
  return new Promise(resolve => {
    rouse = resolve
    $.clock.after(milliseconds, resolve)
  })
}

// Fails while Bellhop's runtime is still being built.
async function lookUp($) {
  // Those given up on are asked for too: a forked session has no transcript until its first prompt.
  const ids = [...misses.keys(), ...(Date.now() < expires ? [] : labels.keys())]
  const stdin = JSON.stringify({ session_id: await $.session.id(), ids })
  const reply = JSON.parse((await $.process.run([`${$.plugin.root}/launch`, "sent-time"], { stdin, cwd: "/" })).stdout)
  if (reply.systemMessage) $.ui.log(reply.systemMessage)
  const found = Object.entries(reply.labels)
  for (const id of ids) if (misses.has(id)) misses.set(id, misses.get(id) + 1)
  for (const [id, label] of found) {
    labels.set(id, label)
    misses.delete(id)
  }
  expires = reply.expires
  if (found.length) $.ui.invalidate("ui.render")
  return true
}
