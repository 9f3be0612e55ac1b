// Stands in for osascript: runs a JXA script under Node, and holds it to the documented limits of Standard Additions.
// The user's moves are taken in turn from ~/moves.json, and each window is recorded in ~/windows.jsonl.
const assert = require("assert");
const fs = require("fs");
const vm = require("vm");

const [flag, language, script, ...argv] = process.argv.slice(2);
assert.deepStrictEqual([flag, language], ["-l", "JavaScript"]);

function fail(errorNumber) {
  throw Object.assign(new Error(`error ${errorNumber}`), { errorNumber });
}

function nextMove(window, options, known) {
  assert(app.includeStandardAdditions, "Standard Additions are not included");
  for (const [name, value] of Object.entries(options)) assert.strictEqual(typeof value, known[name], name);
  const [move = {}, ...rest] = JSON.parse(fs.readFileSync(`${process.env.HOME}/moves.json`, "utf8"));
  fs.writeFileSync(`${process.env.HOME}/moves.json`, JSON.stringify(rest));
  fs.appendFileSync(`${process.env.HOME}/windows.jsonl`, JSON.stringify({ ...window, ...options, pid: process.pid }) + "\n");
  if (move.error) fail(move.error);
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1000 * (move.wait || 0));
  return move;
}

const app = {
  activate() {},

  displayDialog(text, options) {
    const known = { withTitle: "string", defaultAnswer: "string", defaultButton: "string", cancelButton: "string" };
    const move = nextMove({ text }, options, { ...known, buttons: "object", givingUpAfter: "number" });
    const { buttons, defaultButton, cancelButton } = options;
    if (buttons.length < 1 || buttons.length > 3) fail(-50);
    if ([defaultButton, cancelButton].some((label) => label !== undefined && !buttons.includes(label))) fail(-50);
    const pressed = { Return: defaultButton, Escape: cancelButton }[move.key] ?? move.press;
    const field = "defaultAnswer" in options ? { textReturned: move.type ?? "" } : {};
    if (pressed === undefined) {
      assert(Number.isInteger(options.givingUpAfter), "this dialog would stay for ever");
      return { buttonReturned: "", gaveUp: true, ...field };
    }
    assert(buttons.includes(pressed), `no button is labelled ${pressed}`);
    if (pressed === cancelButton) fail(-128);
    return { buttonReturned: pressed, gaveUp: false, ...field };
  },

  chooseFromList(rows, options) {
    const known = { withTitle: "string", withPrompt: "string", multipleSelectionsAllowed: "boolean" };
    const move = nextMove({ rows }, options, known);
    if (!rows.length) fail(-50);
    if (!move.pick) return false;
    assert(move.pick.length === 1 || options.multipleSelectionsAllowed, "only one row can be chosen");
    return move.pick.map((words) => rows.find((row) => row.includes(words)) ?? assert.fail(`no row has ${words}`));
  },
};

const context = vm.createContext({ Application: { currentApplication: () => app } });
vm.runInContext(fs.readFileSync(script, "utf8"), context);
console.log(context.run(argv));
