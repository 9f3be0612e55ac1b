// Draws what bin/ci-status sends, and tells it the size of the screen and the session's folder.

const PANE = "gh-ci"
const EMPTY = { band: [], pane: [] }
const COMMANDS = [
  { name: "gh-ci", description: "Show recent CI runs, with their failed jobs and steps", immediate: true },
  { name: "gh-ci-fix", description: "Hand Claude the end of the failing CI log", argumentHint: "[run id]" },
  { name: "gh-ci-rerun", description: "Rerun the failed CI jobs", argumentHint: "[run id]", immediate: true },
]
const size = { columns: 75, rows: 10, pane_columns: 0 }
let frame = EMPTY
let inbox, reported

export function register(on) {
  on("session.start", async ($, e, next) => {
    if (!e.isInteractive) return next(e)
    for (const command of COMMANDS) await $.command.register(command)
    void keepChild($, 0)
    $.clock.every(2000, () => report($))
    return next(e)
  })

  on("ui.render", { component: "AbovePrompt", surface: "terminal" }, async ($, e, next) => {
    resize($, { columns: e.props.bodyColumns, rows: e.props.maxRows })
    if (!frame.band.length || e.props.hasSurvey) return next(e)
    const [header, ...rows] = frame.band
    const button = $.ui.resolve(e).Button({ label: "details", hotkey: "d", dimColor: true, onPress: () => toggle($) })
    const top = { type: "Box", props: { gap: 1 }, children: frame.button ? [header, button] : [header] }
    return column([top, ...rows, await next(e)]) // Older clients draw other plugins' bands only through `next`.
  })

  on("ui.render", { component: "Pane", requestId: "gh-ci" }, ($, e) => {
    resize($, { pane_columns: e.props.bodyColumns })
    return column(frame.pane.length ? frame.pane : [{ type: "Text", children: ["Loading…"] }])
  })

  on("command.run", { command: "gh-ci" }, $ => toggle($).then(() => ({})))
  on("command.run", { command: ["gh-ci-fix", "gh-ci-rerun"] }, ($, e) => act($, { command: e.command, args: e.args }))
}

const column = children => ({ type: "Box", props: { flexDirection: "column" }, children: children.filter(Boolean) })

async function keepChild($, deaths) {
  const born = Date.now()
  try {
    const input = await view($)
    let rest = ""
    for await (const piece of $.process.spawn({ argv: script($, "--band"), cwd: "/", input })) {
      const lines = (rest + (piece.stream === "stdout" ? piece.text : "")).split("\n")
      rest = lines.pop()
      for (const line of lines) obey($, JSON.parse(line))
    }
  } catch (error) {
    $.ui.log(`${error}`, { to: "debug" })
  }
  obey($, { frame: EMPTY })
  inbox = reported = undefined
  // The child also ends at once while Bellhop's runtime is still being built.
  const count = Date.now() - born > 60000 ? 0 : deaths
  $.clock.after(Math.min(1000 * 2 ** count, 30000), () => keepChild($, count + 1))
}

function obey($, message) {
  if (message.inbox) {
    inbox = message.inbox
    void report($)
  }
  if (message.toast) $.ui.toast(message.toast.text, { timeoutMs: message.toast.milliseconds })
  if (message.notice ?? message.systemMessage) $.ui.log(message.notice ?? message.systemMessage)
  if (message.fix) void act($, message.fix).then(({ text }) => text && $.ui.log(text))
  if (message.frame) {
    frame = message.frame
    $.ui.invalidate("ui.render")
  }
}

function resize($, changes) {
  if (Object.keys(changes).some(key => size[key] !== changes[key])) $.clock.after(0, () => report($))
  Object.assign(size, changes)
}

async function view($) {
  if (!(await isOpen($))) size.pane_columns = 0
  return JSON.stringify({ session: await $.session.id(), cwd: await $.session.cwd(), ...size })
}

async function report($) {
  try {
    const current = await view($)
    if (inbox && current !== reported) await $.fs.write(inbox, current).then(() => (reported = current))
  } catch {} // The timer tries again.
}

async function act($, request) {
  const stdin = JSON.stringify({ ...JSON.parse(await view($)), ...request })
  const { stdout } = await $.process.run(script($, "--slash-command"), { stdin, cwd: "/", timeoutMs: 300000 })
  const { prompt, text, systemMessage } = JSON.parse(stdout || "{}")
  if (!prompt) return { text: text ?? systemMessage ?? "Bellhop's runtime is not ready. Try again in a minute." }
  $.clock.after(0, () => $.prompt.submit({ text: prompt }))
  return {}
}

async function toggle($) {
  if (await isOpen($)) return $.ui.close({ id: PANE })
  return $.ui.open({ id: PANE, title: "CI runs", focus: true, closeOnEscape: true, columns: 80 })
}

async function isOpen($) {
  return (await $.ui.panes()).some(pane => pane.id === PANE)
}

function script($, mode) {
  return [`${$.plugin.root}/launch`, "ci-status", mode]
}
